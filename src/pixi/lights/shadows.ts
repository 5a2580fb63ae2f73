import { Bounds, BufferImageSource, Matrix, type TextureSource } from 'pixi.js';
import type { Occluder } from '../../lights/occluder.ts';
import { Cull, OccluderEdge, OPEN, RAYS, ShadowMap } from '../../lights/shadow-map.ts';
import type { Properties } from '../../nodes/properties.ts';
import type { Caster } from './casters.ts';
import type { Light } from './light.ts';
import { LIGHT_AT } from './lighting-source.ts';

const area = new Bounds();
const localArea = new Bounds();
const toScreen = new Matrix();
const toShadow = new Matrix();
const matrix = new Matrix();
const edge = new OccluderEdge();

/** Adds an occluder's edges to a light's map. `toShadow` leads there from the space of the occluder's node. */
function addOccluder(map: ShadowMap, light: Light, occluder: Occluder, properties: Properties): void {
  const { polygon, transform: own, isFlipped } = occluder;
  const points = properties.value(polygon, 'polygon');
  if (!Array.isArray(points) || points.length < 2) return;
  const { a, b, c, d, tx, ty } = matrix.set(own[0], own[1], own[2], own[3], own[4], own[5]).prepend(toShadow);
  const isClosed = isFlipped || properties.flag(polygon, 'closed', true);
  edge.cull = isFlipped ? Cull.none : properties.number(polygon, 'cull_mode');
  for (let i = 0; i < points.length + Number(isClosed); i++) {
    const point = points[i % points.length];
    if (!Array.isArray(point)) return;
    edge.fromX = edge.toX;
    edge.fromY = edge.toY;
    edge.toX = a * point[0] + c * point[1] + tx;
    edge.toY = b * point[0] + d * point[1] + ty;
    if (i === 0) continue;
    if (light.isDirectional) map.addAcrossBeam(edge);
    else map.addAroundPoint(edge);
  }
}

/** The shadow maps of one view's lights, as the rows of a texture. */
export class Shadows {
  #texture: BufferImageSource | undefined;
  #maps: ShadowMap[] = [];

  get texture(): TextureSource | undefined {
    return this.#texture;
  }

  /** Fills a map for each of the first `count` lights that casts shadows, and tells the light its row. */
  update(lights: readonly Light[], count: number, casters: readonly Caster[]): void {
    let rows = 0;
    area.clear();
    for (let i = 0; i < count && casters.length > 0; i++) {
      if (!lights[i].hasShadow) continue;
      lights[i].numbers[LIGHT_AT.shadow] = rows++;
      area.addBounds(lights[i].casterBounds);
    }
    if (rows === 0) return;
    if (rows > this.#maps.length) this.#grow(rows);
    for (let row = 0; row < rows; row++) this.#maps[row].depths.fill(OPEN);
    for (let i = 0; i < casters.length; i++) if (casters[i].item.style.visible) this.#cast(casters[i], lights, count);
    this.#texture?.update();
  }

  destroy(): void {
    this.#texture?.destroy();
  }

  #cast(caster: Caster, lights: readonly Light[], count: number): void {
    const { item } = caster;
    matrix.copyFrom(item.toScreen(toScreen)).invert();
    if (!Number.isFinite(matrix.tx)) return;
    localArea.clear().addBounds(area, matrix);
    const occluders = caster.occludersIn(localArea);
    for (let i = 0; i < count; i++) {
      const light = lights[i];
      if (!light.hasShadow || light.item.viewport !== item.viewport) continue;
      const map = this.#maps[light.numbers[LIGHT_AT.shadow]];
      map.near = light.near;
      toShadow.appendFrom(toScreen, light.toShadow);
      localArea.clear().addBounds(light.casterBounds, matrix.copyFrom(toScreen).invert());
      for (let at = 0; at < occluders.length; at++) {
        const occluder = occluders[at];
        if ((occluder.lightMask & light.shadowMask) === 0 || !mayTouch(occluder, localArea)) continue;
        addOccluder(map, light, occluder, item.scene.properties);
      }
    }
  }

  #grow(least: number): void {
    const rows = 2 ** Math.ceil(Math.log2(least));
    const depths = new Float32Array(rows * RAYS);
    this.destroy();
    this.#maps = Array.from({ length: rows }, (_, row) => new ShadowMap(depths.subarray(row * RAYS, (row + 1) * RAYS)));
    this.#texture = new BufferImageSource({
      label: 'shadow maps',
      resource: depths,
      width: RAYS,
      height: rows,
      format: 'r32float',
      scaleMode: 'nearest',
      alphaMode: 'no-premultiply-alpha',
    });
  }
}

function mayTouch({ transform, reach }: Occluder, { minX, minY, maxX, maxY }: Bounds): boolean {
  const x = transform[4];
  const y = transform[5];
  return x + reach >= minX && x - reach <= maxX && y + reach >= minY && y - reach <= maxY;
}
