import { AnimationNodeBlendSpace1D, type EventPolicy, limitEvents, syncPhase } from 'animtree';
import { pathOf } from '../kit/fox.ts';
import { createFox, FEET, play } from './fox.ts';
import { FRAME, Panel, type PanelOptions } from './panel.ts';
import { SPAN } from './plot.ts';

const GAITS = ['walk', 'run'];

function createGraph(): AnimationNodeBlendSpace1D {
  const space = new AnimationNodeBlendSpace1D();
  for (const [position, name] of GAITS.entries()) space.addBlendPoint(play(name), position);
  return space;
}

/** A fox that blends a walk with a run. */
abstract class GaitPanel extends Panel {
  readonly #heard: string[] = [];

  constructor(options: PanelOptions) {
    super(createFox(createGraph()), { ...options, lanes: GAITS });
    this.scene.tree().on('method_key', ({ clip }) => this.#heard.push(clip));
  }

  /** Returns the clips whose footstep fired. */
  protected advance(blend: number): string[] {
    this.scene.tree().set('parameters/blend_position', blend);
    this.scene.advance(FRAME);
    return this.#heard.splice(0);
  }

  /** For each frame of the plot in which any footstep fired, how many did. */
  protected get footfalls(): number[] {
    return this.plot.moments.map(({ dots = [] }) => dots.length).filter((count) => count > 0);
  }
}

export class PhasePanel extends GaitPanel {
  constructor(title: string, isSynced: boolean) {
    const code = isSynced ? "syncPhase(tree, ['walk', 'run'], { markers })" : undefined;
    super({ title, code, measure: 'Footfalls that both clips agree on', range: [-1.2, 0.4] });
    if (isSynced) syncPhase(this.scene.tree(), GAITS, { markers: FEET });
  }

  step(): void {
    const dots = this.advance(0.5);
    this.plot.add({ value: this.scene.node(pathOf('LeftThigh')).get<number>('rotation'), dots });
  }

  protected readOut(): string {
    const { footfalls } = this;
    return `${Math.round((100 * footfalls.filter((count) => count > 1).length) / footfalls.length)}%`;
  }
}

export class EventPanel extends GaitPanel {
  constructor(title: string, policy: EventPolicy) {
    const code = policy === 'all' ? undefined : `limitEvents(tree, '${policy}')`;
    super({ title, code, measure: 'Sounds for each step', range: [0, 1] });
    syncPhase(this.scene.tree(), GAITS, { markers: FEET });
    limitEvents(this.scene.tree(), policy);
  }

  step(frame: number): void {
    const value = 0.5 - 0.45 * Math.cos((2 * Math.PI * frame) / SPAN);
    this.plot.add({ value, dots: this.advance(value) });
  }

  protected readOut(): string {
    const { footfalls } = this;
    return (footfalls.reduce((sum, count) => sum + count, 0) / footfalls.length).toFixed(1);
  }
}
