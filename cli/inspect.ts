import { Command, Option } from 'commander';
import { findNotes } from '../importers/convert/notes.ts';
import { endingOf } from '../importers/paths.ts';
import { fail } from '../src/base/errors.ts';
import { type AssetJson, Resource } from '../src/index.ts';
import { groupWarnings } from './conversion/report.ts';
import { toMermaid } from './inspect/mermaid.ts';
import { toText } from './inspect/text.ts';
import { PROJECT_OPTION } from './options.ts';
import { type Outline, outlineScene } from './outline/outline.ts';
import { convertScene, placeOnDisk, readAsset } from './scene-file.ts';
import { colorsFor } from './terminal.ts';
import { plain } from './trace/channels.ts';

interface InspectFlags {
  project?: string;
  json?: boolean;
  mermaid?: boolean;
}

const HELP = `
Examples:
  animtree inspect player.tscn
  animtree inspect public/player.anim.json --json
  animtree inspect player.tscn --mermaid > player.mmd`;

async function load(file: string, project?: string): Promise<{ asset: AssetJson; warnings: string[] }> {
  if (endingOf(file) === 'json') return { asset: readAsset(file), warnings: [] };
  const { asset, warnings, projectFolder } = await convertScene(file, project);
  const placed = warnings.map((warning) => ({ ...warning, place: placeOnDisk(warning, projectFolder) }));
  return { asset, warnings: groupWarnings(placed) };
}

function toJson(outline: Outline): string {
  const spell = (_: string, value: unknown): unknown =>
    value instanceof Resource || value instanceof Map || typeof value === 'number' ? plain(value) : value;
  return JSON.stringify(outline, spell, 2);
}

async function inspect(file: string, options: InspectFlags): Promise<void> {
  const { asset, warnings } = await load(file, options.project);
  if (!asset.nodes) fail(`${file} is not a scene. Inspect a scene that uses it.`);
  const outline = outlineScene(asset);
  const notes = findNotes(asset).map(({ message, nodes }) => `${message} (${nodes.join(', ')}).`);
  outline.unplayable = [...warnings, ...outline.unplayable, ...notes];
  const format = options.json ? toJson : options.mermaid ? toMermaid : toText;
  process.stdout.write(`${format(outline, colorsFor(process.stdout))}\n`);
}

export function inspectCommand(): Command {
  return new Command('inspect')
    .description("List a scene's clips, parameters, states and events, and what a port must supply.")
    .argument('<scene>', 'a scene, a model or a converted asset')
    .option(...PROJECT_OPTION)
    .option('--json', 'print everything as JSON')
    .addOption(new Option('--mermaid', "print the trees' graphs as a Mermaid flowchart").conflicts('json'))
    .addHelpText('after', HELP)
    .action(inspect);
}
