import type { AssetJson, NodeJson, ResourceJson } from '../../src/format/schema.ts';
import { isA } from '../classes.ts';
import { particleOmissions } from '../particles/omissions.ts';
import { environmentOmissions } from './environment.ts';
import { engineDifferences } from './newer-engine.ts';

/** Something in the scene that converts and animates, but is not shown or played quite as Godot would. */
export interface Note {
  /** As in "videos are not played". */
  message: string;
  /** The paths of the nodes that have it. */
  nodes: string[];
}

/** The first entry that fits a class speaks for it. */
const UNDRAWN: [classes: string[], message: string][] = [
  [['GPUParticles3D', 'CPUParticles3D'], '3D particles are not drawn'],
  [['MultiMeshInstance2D', 'MeshTexture'], 'multimeshes and mesh textures are not drawn'],
  [['Window'], 'windows are not drawn'],
  [['VideoStreamPlayer'], 'videos are not played'],
  [['OptionButton', 'MenuButton', 'ColorPickerButton'], 'the pop-ups of buttons are not drawn'],
  [['TextEdit', 'ItemList', 'Tree'], 'lists, trees and text editors are drawn as empty frames'],
  [['LineEdit'], 'text fields are drawn, but cannot be typed in'],
  [
    [
      ...['SpinBox', 'TabBar', 'MenuBar', 'ColorPicker', 'FoldableContainer'],
      ...['GraphEdit', 'GraphElement', 'TouchScreenButton'],
    ],
    'these kinds of control are not drawn',
  ],
  [['GeometryInstance3D'], '3D geometry is not in the asset: load the model with your 3D renderer'],
  [
    ['PhysicalBone2D', 'SkeletonModification2DJiggle', 'SkeletonModification2DPhysicalBones'],
    'bones are not moved by physics',
  ],
  [['SkeletonModifier3D'], '3D skeleton modifiers are not run'],
];

/** The properties through which a resource changes how its node looks. */
const SHOWN =
  /^(material|texture|atlas|label_settings|font|theme_override_fonts\/font|modification_stack|modifications\/\d+)$/;

const LAYOUT_RIGHT_TO_LEFT = 3;

function messageFor(type: string): string | undefined {
  return UNDRAWN.find(([classes]) => isA(type, ...classes))?.[1];
}

function meshMessage({ type, properties }: NodeJson): string | undefined {
  const isLeftOut = type === 'MeshInstance2D' && properties?.mesh && !properties.mesh_points;
  return isLeftOut ? 'meshes other than quads and 2D triangles are not drawn' : undefined;
}

function directionMessage({ properties }: NodeJson): string | undefined {
  return properties?.layout_direction === LAYOUT_RIGHT_TO_LEFT ? 'right-to-left layouts are not mirrored' : undefined;
}

function shownResources({ properties = {} }: NodeJson | ResourceJson, asset: AssetJson): ResourceJson[] {
  return Object.entries(properties).flatMap(([name, value]) => {
    const { resource } = Object(value) as { resource?: string };
    return (resource !== undefined && SHOWN.test(name) && asset.resources?.[resource]) || [];
  });
}

/** One note for each kind of thing, however many nodes have it. */
export function findNotes(asset: AssetJson): Note[] {
  const resourceMessages = new Map(
    Object.values(asset.resources ?? {}).map((resource) => {
      const parts = [resource, ...shownResources(resource, asset)];
      return [resource, [...new Set(parts.map(({ type }) => messageFor(type)))]];
    }),
  );
  const notes = new Map<string, Note>();
  for (const node of asset.nodes ?? []) {
    const held = shownResources(node, asset).flatMap((resource) => resourceMessages.get(resource));
    for (const message of new Set([
      messageFor(node.type),
      directionMessage(node),
      meshMessage(node),
      ...held,
      ...particleOmissions(node, asset),
      ...environmentOmissions(node, asset),
      ...engineDifferences(node, asset),
    ])) {
      if (message === undefined) continue;
      const note = notes.get(message) ?? { message, nodes: [] };
      note.nodes.push(node.path);
      notes.set(message, note);
    }
  }
  return [...notes.values()];
}
