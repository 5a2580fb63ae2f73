/** What Godot 4 calls Godot 3's classes and properties. */
import { isA, isEngineClass } from '../classes.ts';
import type { StoredProperties, Variant } from '../resource.ts';
import { asNumber } from '../variant.ts';

/** Those that did not just gain `3D`. A class that Godot 4 dropped has the base class that stands in for it. */
const CLASSES = new Map(
  Object.entries({
    AnimatedSprite: 'AnimatedSprite2D',
    AnimationTreePlayer: 'Node',
    ARVRAnchor: 'XRAnchor3D',
    ARVRCamera: 'XRCamera3D',
    ARVRController: 'XRController3D',
    ARVROrigin: 'XROrigin3D',
    AudioStreamOGGVorbis: 'AudioStreamOggVorbis',
    AudioStreamRandomPitch: 'AudioStreamRandomizer',
    AudioStreamSample: 'AudioStreamWAV',
    BakedLightmap: 'LightmapGI',
    BakedLightmapData: 'LightmapGIData',
    BitmapFont: 'FontFile',
    ClippedCamera: 'Camera3D',
    CubeMesh: 'BoxMesh',
    DynamicFont: 'FontFile',
    DynamicFontData: 'FontFile',
    GIProbe: 'VoxelGI',
    GIProbeData: 'VoxelGIData',
    GradientTexture: 'GradientTexture1D',
    ImmediateGeometry: 'MeshInstance3D',
    InterpolatedCamera: 'Camera3D',
    KinematicBody: 'CharacterBody3D',
    KinematicBody2D: 'CharacterBody2D',
    Light2D: 'PointLight2D',
    LineShape2D: 'WorldBoundaryShape2D',
    Listener: 'AudioListener3D',
    Listener2D: 'AudioListener2D',
    Navigation: 'Node3D',
    Navigation2D: 'Node2D',
    NavigationMeshInstance: 'NavigationRegion3D',
    NavigationPolygonInstance: 'NavigationRegion2D',
    NoiseTexture: 'NoiseTexture2D',
    OpenSimplexNoise: 'FastNoiseLite',
    Particles: 'GPUParticles3D',
    Particles2D: 'GPUParticles2D',
    ParticlesMaterial: 'ParticleProcessMaterial',
    PlaneShape: 'WorldBoundaryShape3D',
    Position2D: 'Marker2D',
    Position3D: 'Marker3D',
    RayShape: 'SeparationRayShape3D',
    RayShape2D: 'SeparationRayShape2D',
    Spatial: 'Node3D',
    SpatialMaterial: 'StandardMaterial3D',
    Sprite: 'Sprite2D',
    StreamTexture: 'CompressedTexture2D',
    Tabs: 'TabBar',
    Texture: 'Texture2D',
    TextureProgress: 'TextureProgressBar',
    ToolButton: 'Button',
    Tween: 'Node',
    VideoPlayer: 'VideoStreamPlayer',
    Viewport: 'SubViewport',
    ViewportContainer: 'SubViewportContainer',
    VisibilityEnabler: 'VisibleOnScreenEnabler3D',
    VisibilityEnabler2D: 'VisibleOnScreenEnabler2D',
    VisibilityNotifier: 'VisibleOnScreenNotifier3D',
    VisibilityNotifier2D: 'VisibleOnScreenNotifier2D',
    YSort: 'Node2D',
    // These were Controls, and are windows in Godot 4.
    Popup: 'Control',
    PopupDialog: 'Control',
    PopupPanel: 'Control',
    WindowDialog: 'Control',
  }),
);

export function renameClass(type: string): string {
  return CLASSES.get(type) ?? (!isEngineClass(type) && isEngineClass(`${type}3D`) ? `${type}3D` : type);
}

/** Turns each number of a value into Godot 4's unit. */
export type Rescale = (number: number) => number;

export interface Renamed {
  name: string;
  rescale?: Rescale | undefined;
}

type RenameRule = [from: RegExp, to: string, rescale?: Rescale];

const radians: Rescale = (degrees) => (degrees * Math.PI) / 180;

/** Names that tell their class by themselves, so that they can be renamed where the class is not known. */
const TELLING: RenameRule[] = [
  [/^(global_|texture_)?rotation_degrees$/, '$1rotation', radians],
  [/^rect_rotation$/, 'rotation', radians],
  [/^rect_(position|global_position|size|scale|pivot_offset)$/, '$1'],
  [/^rect_min_size$/, 'custom_minimum_size'],
  [/^rect_clip_content$/, 'clip_contents'],
  [/^custom_(colors|constants|fonts|icons|styles)\//, 'theme_override_$1/'],
  [/^(global_)?translation$/, '$1position'],
  [/^shader_param\//, 'shader_parameter/'],
  [/^material\/(?=\d+$)/, 'surface_material_override/'],
  [/^unit_offset$/, 'progress_ratio'],
  [/^unit_db$/, 'volume_db'],
  [/^cast_to$/, 'target_position'],
  [/^playback_speed$/, 'speed_scale'],
  [/^region_filter_clip$/, '$&_enabled'],
  [/^invert_enable$/, '$&d'],
  [/^bbcode_text$/, 'text'],
  [/^fit_content_height$/, 'fit_content'],
  [/^emission_energy$/, '$&_multiplier'],
  [/^(parameters\/.+\/)seek_position$/, '$1seek_request'],
];

const BY_CLASS: [classes: string[], ...rules: RenameRule[]][] = [
  [['Control'], [/^margin_(left|top|right|bottom)$/, 'offset_$1']],
  [
    ['Label', 'LineEdit'],
    [/^align$/, 'horizontal_alignment'],
    [/^valign$/, 'vertical_alignment'],
  ],
  [
    ['Label', 'RichTextLabel'],
    [/^percent_visible$/, 'visible_ratio'],
  ],
  [['BaseButton'], [/^pressed$/, 'button_pressed']],
  [
    ['AnimatedSprite2D', 'AnimatedSprite3D'],
    [/^frames$/, 'sprite_frames'],
  ],
  [
    ['PathFollow2D', 'PathFollow3D'],
    [/^offset$/, 'progress'],
    [/^rotate$/, 'rotates'],
  ],
  [['Camera2D'], [/^current$/, 'enabled'], [/^smoothing_(enabled|speed)$/, 'position_$&']],
  [['PointLight2D'], [/^mode$/, 'blend_mode'], [/^range_height$/, 'height']],
  [['Bone2D'], [/^default_length$/, 'length']],
  [
    ['RectangleShape2D', 'BoxShape3D'],
    [/^extents$/, 'size', (half) => half * 2],
  ],
  [
    ['Camera2D', 'Timer'],
    [/^process_mode$/, 'process_callback'],
  ],
  [['AnimationTree'], [/^process_mode$/, 'callback_mode_process']],
];

/** A name that is Godot 4's already stays as it is. */
export function renameProperty(name: string, type?: string): Renamed {
  const own = type === undefined ? [] : BY_CLASS.flatMap(([classes, ...rules]) => (isA(type, ...classes) ? rules : []));
  const rule = [...own, ...TELLING].find(([from]) => from.test(name));
  return rule ? { name: name.replace(rule[0], rule[1]), rescale: rule[2] } : { name };
}

/** Renames the properties in a track's or a filter's path. `type` is the class of its node, where that is known. */
export function renamePath(path: string, type?: string): Renamed {
  const [node, ...properties] = path.split(':');
  const renamed = properties.map((property, index) => {
    const isOfShape = properties[index - 1] === 'shape';
    return renameProperty(property, index === 0 ? type : isOfShape ? 'RectangleShape2D' : undefined);
  });
  return {
    name: [node, ...renamed.map(({ name }) => name)].join(':'),
    rescale: renamed.find(({ rescale }) => rescale)?.rescale,
  };
}

export function rescaled(value: Variant, rescale: Rescale | undefined): Variant {
  if (!rescale) return value;
  if (typeof value === 'object' && value && 'numbers' in value)
    return { ...value, numbers: value.numbers.map(rescale) };
  const number = asNumber(value);
  return number === undefined ? value : rescale(number);
}

/** In place, keeping their order. */
export function renameProperties(properties: StoredProperties, type: string | undefined): void {
  const stored = [...properties];
  properties.clear();
  for (const [oldName, value] of stored) {
    const { name, rescale } = renameProperty(oldName, type);
    properties.set(name, rescaled(value, rescale));
  }
}
