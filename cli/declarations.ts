/** Writes a scene's names as TypeScript, for the types of src/scene/typed.ts. */
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { pathFrom } from '../importers/disk.ts';
import { fail } from '../src/base/errors.ts';
import { type AssetJson, Resource, type Value } from '../src/index.ts';
import { graphNodes, type ParameterOutline } from './outline/graph.ts';
import { type MixerOutline, type Outline, outlineScene } from './outline/outline.ts';
import { PropertyTypes } from './property-types.ts';
import { displayPath } from './terminal.ts';
import { type DeclaredMember, literal, object, union } from './type-text.ts';
import { writeAtomically } from './write-file.ts';

const MARK = '// Written by animtree';
const TIMINGS = ['current_length', 'current_position', 'current_delta'];

function valueType(value: Value): string {
  if (value instanceof Resource) return 'animtree.Resource';
  if (value instanceof Map) return 'Map<animtree.Value, animtree.Value>';
  if (!Array.isArray(value)) return value === null ? 'null' : typeof value;
  return value.length > 0 && value.every((item) => typeof item === 'number') ? 'number[]' : 'animtree.Value[]';
}

/** An argument that only some keys give is optional. */
function methodType(calls: (readonly Value[])[]): string {
  const longest = calls.reduce((most, args) => (args.length > most.length ? args : most));
  const parameters = longest.map((_, i) => {
    const given = calls.filter((args) => i < args.length);
    return `arg${i}${given.length < calls.length ? '?' : ''}: ${union(given.map((args) => valueType(args[i])))}`;
  });
  return `(${parameters.join(', ')}) => unknown`;
}

function nodeType(path: string, { methods, connections }: Outline['checklist']): string {
  const keyed = methods.filter(({ node }) => node === path);
  const connected = connections.filter(({ to }) => to === path);
  return object([
    ...connected.map(({ method }): DeclaredMember => [literal(method), '(...args: never[]) => unknown']),
    ...keyed.map(({ method, calls }): DeclaredMember => [literal(method), methodType(calls)]),
  ]);
}

function parameterType({ type, choices }: ParameterOutline): string {
  if (choices) return union([...choices, ''].map(literal));
  return type === 'Vector2' ? '[x: number, y: number]' : type === 'bool' ? 'boolean' : 'number';
}

function mixerType({ type, clips, graph, parameters }: MixerOutline): string {
  const methods = clips.flatMap(({ events }) =>
    events.flatMap((event) => (event.kind === 'method' ? event.method : [])),
  );
  const shared: DeclaredMember[] = [
    ['clip', union(clips.map(({ name }) => literal(name)))],
    ['method', union(methods.map(literal))],
  ];
  if (type === 'AnimationPlayer') return object(shared);
  const nodes = graphNodes(graph);
  const timings = `\`\${${union(nodes.map(({ path }) => literal(path)))}}/\${${union(TIMINGS.map(literal))}}\``;
  const playbacks = nodes.flatMap(({ machine }): DeclaredMember[] =>
    machine ? [[literal(machine.playback), union([...machine.destinations, 'Start', 'End'].map(literal))]] : [],
  );
  const own = object(parameters.map((parameter) => [literal(parameter.path), parameterType(parameter)]));
  const readOnly = parameters.filter(({ isReadOnly }) => isReadOnly).map(({ path }) => literal(path));
  return object([
    ...shared,
    ['playbacks', object(playbacks)],
    ['parameters', `${own} & Record<${timings}, number>`],
    ['readOnly', union([...readOnly, `\`\${string}/\${${union(TIMINGS.map(literal))}}\``])],
  ]);
}

function namesType({ nodes, mixers, checklist }: Outline, properties: PropertyTypes): string {
  const spellings = new Map(nodes.map(({ path, uniqueName }) => [path, uniqueName ? [path, uniqueName] : [path]]));
  const members = (path: string, type: string): DeclaredMember[] =>
    (spellings.get(path) ?? []).map((key) => [literal(key), type]);
  const table = (kind: MixerOutline['type']): string => {
    const chosen = mixers.filter(({ type }) => type === kind);
    return chosen.length > 0
      ? object(chosen.flatMap((one) => members(one.path, mixerType(one))))
      : 'Record<never, never>';
  };
  return object([
    ['trees', table('AnimationTree')],
    ['players', table('AnimationPlayer')],
    ['nodes', object(nodes.flatMap(({ path }) => members(path, nodeType(path, checklist))))],
    ['properties', object(nodes.flatMap(({ path }) => members(path, properties.ofNode(path))))],
  ]);
}

function groupsDeclaration({ nodes = [] }: AssetJson): string[] {
  const members = nodes.flatMap(({ groups = [] }) => groups.map((group): DeclaredMember => [literal(group), 'true']));
  if (members.length === 0) return [];
  return [`declare global {\n  interface AnimtreeGroups ${object(members).replaceAll('\n', '\n  ')}\n}\n`];
}

/** `big_bat.anim.d.ts` gives `BigBat`. */
function typeName(file: string): string {
  const words =
    basename(file)
      .split('.')[0]
      .match(/[a-z\d]+/gi) ?? [];
  return words
    .map((word) => word[0].toUpperCase() + word.slice(1))
    .join('')
    .replace(/^(?=\d)/, '_');
}

function installedAbove(folder: string): string | undefined {
  const candidate = join(folder, 'node_modules/animtree');
  if (existsSync(candidate)) return candidate;
  return dirname(folder) === folder ? undefined : installedAbove(dirname(folder));
}

/** A Godot project often lies beside the game's folder, where TypeScript would not find the package by its name. */
function packageSpecifier(folder: string, gameFolder: string): string {
  const installed = installedAbove(folder) ? undefined : installedAbove(gameFolder);
  return installed ? `${pathFrom(folder, installed).replace(/^(?!\.\.\/)/, './')}/dist/src/index.js` : 'animtree';
}

export interface DeclarationOptions {
  /** Where the package is installed. By default the working folder. */
  gameFolder?: string;
  /** Also declare what the Vite plugin's module exports. */
  isModule?: boolean;
}

export function declarationsFor(
  asset: AssetJson,
  file: string,
  { gameFolder = '.', isModule }: DeclarationOptions = {},
): string {
  const name = typeName(file);
  const properties = new PropertyTypes(asset);
  const types = asset.nodes
    ? [
        `export interface ${name}Names ${namesType(outlineScene(asset), properties)}\n`,
        `interface ClassProperties ${properties.ofClasses()}\n`,
        ...groupsDeclaration(asset),
        `export type ${name}Asset = animtree.TypedAsset<${name}Names>;`,
        `export type ${name}Scene = animtree.TypedScene<${name}Names>;`,
      ]
    : [`export type ${name}Asset = animtree.Asset;`];
  const exports = [
    '',
    'export const json: animtree.AssetJson;',
    `declare const asset: ${name}Asset;`,
    'export default asset;',
  ];
  return [
    `${MARK} from ${literal(asset.source ?? '')}. Edits are lost at the next conversion.`,
    `import type * as animtree from ${literal(packageSpecifier(resolve(dirname(file)), resolve(gameFolder)))};\n`,
    ...types,
    ...(isModule ? exports : []),
    '',
  ].join('\n');
}

/** Leaves a file that is up to date alone, so that watchers stay quiet, and never overwrites one that is not ours. */
export function writeDeclarations(asset: AssetJson, file: string, options?: DeclarationOptions): void {
  const text = declarationsFor(asset, file, options);
  const old = existsSync(file) ? readFileSync(file, 'utf8') : MARK;
  if (!old.includes(MARK)) fail(`${displayPath(file)} was not written by animtree, and would be overwritten.`);
  if (old !== text) writeAtomically(file, text);
}

/** `hero.anim.json` has its declarations in `hero.anim.d.ts`. */
export function declarationsPath(assetFile: string): string {
  return `${assetFile.replace(/\.json$/i, '')}.d.ts`;
}
