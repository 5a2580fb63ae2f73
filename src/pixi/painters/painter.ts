import type { Container } from 'pixi.js';
import type { NodeData } from '../../nodes/node-data.ts';
import type { Properties } from '../../nodes/properties.ts';
import type { Transforms } from '../../nodes/transforms.ts';
import type { Resource } from '../../values/value.ts';
import type { Media } from '../media.ts';
import { Picture } from '../picture.ts';
import type { Drawing } from '../render/node-container.ts';
import { type Sampling, sampled } from '../render/sampling.ts';
import type { Triangles } from '../render/triangles.ts';
import type { Skinning } from './skinning.ts';

/** What the painters of one view share. */
export interface Studio {
  readonly properties: Properties;
  readonly transforms: Transforms;
  readonly media: Media;
  readonly skinning: Skinning;
}

/** The one picture that is being painted with. */
export const picture: Picture = new Picture();

/** Turns the properties of one class of node into triangles. */
export abstract class Painter {
  protected readonly studio: Studio;
  protected readonly node: NodeData;
  protected readonly drawing: Drawing;
  protected readonly triangles: Triangles;

  constructor(studio: Studio, node: NodeData, drawing: Drawing) {
    this.studio = studio;
    this.node = node;
    this.drawing = drawing;
    this.triangles = drawing.triangles;
  }

  /** Runs when a property that is not the node's transform or colour has changed. */
  abstract paint(sampling: Sampling): void;

  /** Points `picture` and the triangles at a texture, or at plain white. Returns whether there is a texture. */
  protected use(texture: Resource | undefined, sampling: Sampling): boolean {
    const isLoaded = picture.load(texture, this.studio.media, this.studio.properties);
    if (!isLoaded) picture.loadWhite();
    this.triangles.texture = sampled(picture.source, isLoaded ? sampling : PLAIN);
    return isLoaded;
  }

  protected number(name: string, fallback = 0): number {
    return this.studio.properties.number(this.node, name, fallback);
  }

  protected flag(name: string, fallback = false): boolean {
    return this.studio.properties.flag(this.node, name, fallback);
  }

  protected vector(out: Float64Array, name: string, fallback = 0): Float64Array {
    return this.studio.properties.vector(out, this.node, name, fallback);
  }

  protected resource(name: string): Resource | undefined {
    return this.studio.properties.resource(this.node, name);
  }
}

const PLAIN: Sampling = { filter: 2, repeat: 1 };

/** Shows a node with Pixi's own objects. */
export interface Decorator {
  readonly view: Container;
  paint(): void;
}
