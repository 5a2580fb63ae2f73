/** Fills the uniforms that every shader has, for one drawing. */
import { Matrix, type WebGLRenderer } from 'pixi.js';
import type { Properties } from '../../nodes/properties.ts';
import type { Resource } from '../../values/value.ts';
import type { Drawing } from '../render/drawing.ts';
import type { ShaderProgram } from './program.ts';
import { DRAW_FIELDS, type DrawField } from './program-source.ts';
import { LightMode, type Surface } from './surface.ts';
import { FLAT_NORMAL, textureOf, WHITE } from './textures.ts';

/** Godot's `TIME` starts again after an hour, before it loses too much precision. */
const TIME_ROLLOVER = 3600;

const AT = Object.fromEntries(DRAW_FIELDS.map((name, i) => [name, i * 4])) as Record<DrawField, number>;
const numbers = new Float32Array(DRAW_FIELDS.length * 4);
const specular = new Float64Array(4);
const model = new Matrix();
const canvas = new Matrix();
const inverse = new Matrix();

type GlobalUniforms = { uProjectionMatrix: Matrix; uWorldTransformMatrix: Matrix; uWorldColorAlpha: Float32Array };

/** What Pixi's own shaders are given for the render group, or the filter's input, that is being drawn. */
function globalsOf(renderer: WebGLRenderer): GlobalUniforms {
  return renderer.globalUniforms.uniformGroup.uniforms as GlobalUniforms;
}

function setTransform({ a, b, c, d, tx, ty }: Matrix, axes: number, origin: number): void {
  numbers[axes] = a;
  numbers[axes + 1] = b;
  numbers[axes + 2] = c;
  numbers[axes + 3] = d;
  numbers[origin] = tx;
  numbers[origin + 1] = ty;
}

/** A parallax's further copies of a drawing lie beside their item. */
function withOffset(transform: Matrix, drawing: Drawing): Matrix {
  const { shown, owner } = drawing.item;
  const isPlacedAsItem = drawing === shown || drawing.parent === owner.group;
  return isPlacedAsItem ? transform : transform.append(drawing.localTransform);
}

/** From the screen's pixels to the clip space of what Pixi is drawing to. It is not finite for a drawing of no size. */
export function screenToClip(out: Matrix, drawing: Drawing, renderer: WebGLRenderer): Matrix {
  const { uProjectionMatrix, uWorldTransformMatrix } = globalsOf(renderer);
  withOffset(drawing.item.toScreen(inverse), drawing).invert();
  return out.appendFrom(uWorldTransformMatrix, uProjectionMatrix).append(drawing.groupTransform).append(inverse);
}

/** The CanvasTexture that a drawing shows, itself or through an atlas. */
export function canvasTextureOf(texture: Resource | undefined, properties: Properties): Resource | undefined {
  const whole = texture?.type === 'AtlasTexture' ? properties.resource(texture, 'atlas') : texture;
  return whole?.type === 'CanvasTexture' ? whole : undefined;
}

function setColors(
  { item, triangles }: Drawing,
  ambient: ArrayLike<number> | undefined,
  renderer: WebGLRenderer,
): void {
  const { modulate, selfModulate } = item.style;
  const { uWorldColorAlpha } = globalsOf(renderer);
  const host = item.shown?.parent;
  // The colour of a render group's root is in the world's.
  const packed = !host || host.isRenderGroup ? -1 : host.groupColorAlpha;
  const alpha = (packed >>> 24) / 255;
  for (let lane = 0; lane < 4; lane++) {
    const tint = lane < 3 ? ((packed >>> (lane * 8)) & 255) / 255 : 1;
    numbers[AT.color + lane] = modulate[lane] * selfModulate[lane] * triangles.color[lane];
    numbers[AT.ambient + lane] = ambient ? ambient[lane] : 1;
    numbers[AT.tint + lane] = tint * alpha * uWorldColorAlpha[lane];
  }
}

function setTextures(program: ShaderProgram, { item, triangles, resource }: Drawing): void {
  const { scene, style } = item;
  const { properties } = scene;
  const maps = canvasTextureOf(resource, properties);
  const normals = maps && textureOf(properties.resource(maps, 'normal_texture'), scene, style);
  const gloss = maps && textureOf(properties.resource(maps, 'specular_texture'), scene, style);
  program.setTexture('TEXTURE', triangles.texture);
  program.setTexture('NORMAL_TEXTURE', normals ?? FLAT_NORMAL);
  program.setTexture('SPECULAR_SHININESS_TEXTURE', gloss ?? WHITE);
  if (maps)
    properties.vector(specular, maps, 'specular_color', 1)[3] = properties.number(maps, 'specular_shininess', 1);
  else specular.fill(1);
  numbers.set(specular, AT.specular);
}

export function setDrawUniforms(
  program: ShaderProgram,
  drawing: Drawing,
  surface: Surface,
  toClip: Matrix,
  ambient: ArrayLike<number> | undefined,
): void {
  const { item, triangles, element } = drawing;
  const { screen } = item.owner;
  const { time } = item.canvas;
  const { source } = triangles.texture;
  item.globalTransform(model);
  item.toScreen(canvas).append(inverse.copyFrom(model).invert());
  setTransform(withOffset(model, drawing), AT.modelAxes, AT.modelAndCanvasOrigins);
  setTransform(canvas, AT.canvasAxes, AT.modelAndCanvasOrigins + 2);
  setTransform(toClip, AT.screenAxes, AT.screenOriginAndSize);
  numbers[AT.screenOriginAndSize + 2] = screen.width;
  numbers[AT.screenOriginAndSize + 3] = screen.height;
  numbers[AT.frame] = 1 / source.pixelWidth;
  numbers[AT.frame + 1] = 1 / source.pixelHeight;
  numbers[AT.frame + 2] = time % TIME_ROLLOVER;
  numbers[AT.frame + 3] = Math.sign(toClip.d);
  numbers[AT.options] = surface.blending.alphaUse;
  numbers[AT.options + 1] = element.roundPixels;
  numbers[AT.options + 2] = Number(!triangles.indices);
  numbers[AT.options + 3] = Number(surface.lightMode === LightMode.lightOnly);
  setColors(drawing, ambient, program.renderer);
  setTextures(program, drawing);
  program.renderer.gl.uniform4fv(program.location('uDraw'), numbers);
}
