/** The folders of `src`, lowest layer first. A folder imports only from itself and from the layers before its own. */
const LAYERS = [
  'base',
  'values',
  'format',
  'clip',
  'nodes',
  'kernel',
  'mixer',
  'expression',
  'kit',
  'player',
  'tree',
  'motion',
  'tween',
  'behaviours',
  'flipbook|transitions',
  'scene',
  'text',
  'controls|tiles|particles|shaders|lights',
  'pixi|spine|three',
];

/** A node's methods take and give these, so any layer may name their types. */
const NAMED = '^src/(scene/scene|tween/tween)\\.ts$';

const rule = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    ...LAYERS.slice(0, -1).map((layer, i) =>
      rule(
        'layers',
        { path: `^src/(${layer})/` },
        { path: `^src/(${LAYERS.slice(i + 1).join('|')})/`, pathNot: NAMED },
      ),
    ),
    rule('named-only', { path: '^src/nodes/' }, { path: NAMED, dependencyTypesNot: ['type-only'] }),
    rule('runtime-needs-no-tools', { path: '^src/' }, { path: '^(importers|cli)/' }),
    rule('runtime-needs-no-node', { path: '^src/' }, { dependencyTypes: ['core'] }),
    rule('renderers-stay-in-adapters', { path: '^src/(?!pixi|spine|three)' }, { path: 'node_modules/(pixi|three)' }),
    rule('importers-need-no-cli', { path: '^importers/' }, { path: '^cli/' }),
    rule('no-circles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only', 'dynamic-import'] } }),
    rule('no-circles-of-types-in-tools', { path: '^(importers|cli/outline)/' }, { circular: true }),
  ],
  options: {
    exclude: '\\.test\\.ts$|src/kernel/assembly',
    doNotFollow: 'node_modules',
    tsPreCompilationDeps: true,
  },
};
