import { AnimationNodeBlendTree, AnimationNodeTransition, type Crossfade } from 'animtree';
import { pathOf } from '../kit/fox.ts';
import { createFox, play } from './fox.ts';
import { FRAME, Panel } from './panel.ts';

const INPUTS = ['walk', 'scurry', 'jog'];
const PERIOD = 150;
/** By the frame of the period. A fade takes 36. */
const REQUESTS: Record<number, string> = {
  0: 'walk',
  20: 'scurry',
  34: 'jog',
  80: 'scurry',
  92: 'walk',
  106: 'scurry',
};

function createGraph(crossfade: Crossfade | undefined): AnimationNodeBlendTree {
  const graph = new AnimationNodeBlendTree();
  const gait = new AnimationNodeTransition({ xfadeTime: 0.6, crossfade });
  graph.addNode('Gait', gait);
  graph.connectNode('output', 0, 'Gait');
  for (const [input, name] of INPUTS.entries()) {
    gait.addInput(name);
    graph.addNode(name, play(name));
    graph.connectNode('Gait', input, name);
  }
  return graph;
}

export class FadePanel extends Panel {
  constructor(title: string, crossfade?: Crossfade) {
    const code = crossfade && `${crossfade.name}Fades()`;
    super(createFox(createGraph(crossfade)), {
      title,
      code,
      measure: 'Largest change in a frame',
      range: [-0.05, 0.95],
    });
  }

  step(frame: number): void {
    const request = REQUESTS[frame % PERIOD];
    if (request) this.scene.tree().set('parameters/Gait/transition_request', request);
    this.scene.advance(FRAME);
    this.plot.add({ value: this.scene.node(pathOf('Torso')).get<number>('rotation'), isMarked: !!request });
  }

  protected readOut(): string {
    const { moments } = this.plot;
    const changes = moments.slice(1).map(({ value }, i) => Math.abs(value - moments[i].value));
    return `${((Math.max(...changes) * 180) / Math.PI).toFixed(1)}°`;
  }
}
