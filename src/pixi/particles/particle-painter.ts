import { Rectangle } from 'pixi.js';
import { INSTANCE_COLOR, INSTANCE_CUSTOM, INSTANCE_SIZE } from '../../particles/appearance.ts';
import type { ParticleEmitter } from '../../particles/emitter.ts';
import { emitterOf } from '../../particles/node-classes.ts';
import { clamp } from '../../values/approx.ts';
import { Painter } from '../painter.ts';
import { Triangles } from '../render/triangles.ts';

/** The most columns, and the most rows, that Godot's editor gives a flipbook. */
const MAX_FRAMES_ACROSS = 128;
/** The two coordinates of each of a quad's four corners. */
const QUAD = 8;

const screen = new Rectangle();
const bounds = new Float64Array(4);
/** All emitters share it, as each copies it into its triangles at once. */
let instances = new Float32Array();

/** Draws an emitter as one quad for each particle. They are ordinary triangles, so shaders, lights and clipping apply. */
export class ParticlePainter extends Painter {
  /** A quad around the origin for each frame of the flipbook, or one for the whole texture. */
  readonly #frames = new Triangles();
  #columns = 1;
  #rows = 1;
  #emitter: ParticleEmitter | undefined;
  #drawnCount = 0;

  paint(): void {
    const frames = this.#frames;
    const picture = this.item.drawing().setTexture(this.resource('texture'));
    const columns = this.#framesAcross('particles_anim_h_frames');
    const rows = this.#framesAcross('particles_anim_v_frames');
    const width = picture.width / columns;
    const height = picture.height / rows;
    this.#columns = columns;
    this.#rows = rows;
    frames.clear();
    frames.positions.fill(0);
    for (let frame = 0; frame < columns * rows; frame++) {
      const cell = [(frame % columns) * width, Math.floor(frame / columns) * height, width, height];
      frames.addQuad(picture, [-width / 2, -height / 2, width, height], cell);
      // A frame that a sprite sheet has trimmed away adds no quad, and must still keep its place.
      frames.resize(4 * (frame + 1));
    }
  }

  override update(): void {
    this.#emitter ??= emitterOf(this.node);
    const emitter = this.#emitter;
    const drawing = this.item.drawing();
    if (!emitter || emitter.simulation.living === 0 || !this.#isOnScreen()) {
      if (drawing.triangles.vertexCount > 0) drawing.clear();
      return;
    }
    const isCut =
      this.#columns === this.#framesAcross('particles_anim_h_frames') &&
      this.#rows === this.#framesAcross('particles_anim_v_frames');
    if (!isCut) this.paint();
    const { size } = emitter.simulation.pool;
    if (instances.length < size * INSTANCE_SIZE) instances = new Float32Array(size * INSTANCE_SIZE);
    this.#makeRoom(drawing.triangles, size);
    const count = emitter.portray(instances);
    this.#writeQuads(drawing.triangles, count);
    drawing.triangles.positions.fill(0, count * QUAD, this.#drawnCount * QUAD);
    this.#drawnCount = count;
    drawing.changed();
  }

  /** Empty places stay, as quads of no size, since Pixi builds its batches again whenever the count changes. */
  #makeRoom(triangles: Triangles, places: number): void {
    triangles.resize(4 * places);
    if (triangles.colors?.length !== 16 * places) triangles.colors = new Float32Array(16 * places);
    if (this.item.style.material?.type !== 'ShaderMaterial') triangles.custom = undefined;
    else if (triangles.custom?.length !== 16 * places) triangles.custom = new Float32Array(16 * places);
  }

  #writeQuads({ positions, uvs, colors, custom }: Triangles, count: number): void {
    const { positions: corners, uvs: cornerUvs } = this.#frames;
    const { material } = this.item.style;
    const frameCount = this.#columns * this.#rows;
    const loops = material !== undefined && this.properties.flag(material, 'particles_anim_loop');
    const from = instances;
    for (let i = 0, at = 0; i < count; i++, at += INSTANCE_SIZE) {
      const place = Math.floor(from[at + INSTANCE_CUSTOM + 2] * frameCount) | 0;
      const frame = loops ? ((place % frameCount) + frameCount) % frameCount : clamp(place, 0, frameCount - 1);
      for (let corner = 0; corner < QUAD; corner += 2) {
        const source = frame * QUAD + corner;
        const target = i * QUAD + corner;
        const x = corners[source];
        const y = corners[source + 1];
        positions[target] = from[at] * x + from[at + 2] * y + from[at + 4];
        positions[target + 1] = from[at + 1] * x + from[at + 3] * y + from[at + 5];
        uvs[target] = cornerUvs[source];
        uvs[target + 1] = cornerUvs[source + 1];
        for (let lane = 0; lane < 4; lane++) {
          if (colors) colors[2 * target + lane] = from[at + INSTANCE_COLOR + lane];
          if (custom) custom[2 * target + lane] = from[at + INSTANCE_CUSTOM + lane];
        }
      }
    }
  }

  #framesAcross(setting: string): number {
    const { material } = this.item.style;
    if (!material || !this.properties.flag(material, 'particles_animation')) return 1;
    return clamp(Math.trunc(this.properties.number(material, setting, 1)) || 1, 1, MAX_FRAMES_ACROSS);
  }

  /** Godot draws a GPUParticles2D only while its `visibility_rect` meets the screen, wherever its particles are. */
  #isOnScreen(): boolean {
    if (!this.data.isClass('GPUParticles2D')) return true;
    this.vector(bounds, 'visibility_rect');
    const { left, top, right, bottom } = this.item.visibleRect(screen);
    return bounds[0] <= right && bounds[0] + bounds[2] >= left && bounds[1] <= bottom && bounds[1] + bounds[3] >= top;
  }
}
