import type { AssetJson } from '../../src/format/schema.ts';
import { isA } from '../classes.ts';

/** Something in the scene that converts and animates, but that the 2D view does not show as Godot would. */
export interface Note {
  /** As in "particles are not drawn". */
  message: string;
  /** The paths of the nodes that have it. */
  nodes: string[];
}

/** The first entry that fits a node's class speaks for it. One without a message is a class that is drawn. */
const UNDRAWN: [classes: string[], message?: string][] = [
  [['GPUParticles2D', 'CPUParticles2D'], 'particles are not drawn'],
  [['TileMap', 'TileMapLayer'], 'tile maps are not drawn'],
  [['Light2D', 'LightOccluder2D'], '2D lights and shadows are not drawn'],
  [['MeshInstance2D', 'MultiMeshInstance2D'], '2D meshes are not drawn'],
  [['SubViewport', 'BackBufferCopy'], 'viewports are not drawn'],
  [['ParallaxBackground', 'Parallax2D'], 'parallax layers do not scroll'],
  [['Container'], 'containers do not lay out their children'],
  [['ColorRect', 'TextureRect', 'NinePatchRect', 'Label']],
  [
    ['BaseButton', 'Range', 'Panel', 'RichTextLabel', 'LineEdit', 'TextEdit', 'ItemList'],
    'themed controls are not drawn',
  ],
  [['GeometryInstance3D'], '3D geometry is not in the asset: load the model with your 3D renderer'],
];

export function findNotes({ nodes = [], resources = {} }: AssetJson): Note[] {
  const notes = new Map<string, Note>();
  const add = (message: string | undefined, path: string): void => {
    if (message === undefined) return;
    const note = notes.get(message) ?? { message, nodes: [] };
    note.nodes.push(path);
    notes.set(message, note);
  };
  for (const { path, type, properties } of nodes) {
    add(UNDRAWN.find(([classes]) => isA(type, ...classes))?.[1], path);
    const { resource = '' } = Object(properties?.material) as { resource?: string };
    if (resources[resource]?.type === 'ShaderMaterial')
      add('shaders are not run, though their parameters animate', path);
  }
  return [...notes.values()];
}
