/** Prints the bytes that an advance of the runner allocates with each feature on. It is bundled, as a game would be. */
import { parseAsset, type Scene } from '../../src/index.ts';
import { RUNNER_EXTRAS } from './runner-extras.ts';

declare const ASSET: string;

const FRAMES = 3000;

function advance(scene: Scene): void {
  for (let i = 0; i < FRAMES; i++) scene.advance(0.016);
}

/** It measures in the midst of a long fade that has been interrupted, so that the fades' own code runs. */
function measure(switchOn: (scene: Scene) => unknown): number {
  const scene = parseAsset(JSON.parse(ASSET)).instantiate();
  const tree = scene.tree();
  const { settings } = tree.machine('parameters/Move/playback');
  const game = { airborne: false };
  tree.expressionContext = game;
  tree.set('parameters/Move/Ground/blend_position', 0.6);
  for (const { from, transition } of settings.transitions) transition.xfadeTime = from === 'Start' ? 0 : 1000;
  switchOn(scene);
  for (const airborne of [false, true, false, true]) {
    game.airborne = airborne;
    advance(scene);
  }
  const rounds = Array.from({ length: 5 }, () => {
    const before = process.memoryUsage().heapUsed;
    advance(scene);
    return (process.memoryUsage().heapUsed - before) / FRAMES;
  });
  // A round may take in a collection, or a compilation.
  return rounds.sort((a, b) => a - b)[2];
}

const results = Object.entries(RUNNER_EXTRAS).map(([name, switchOn]) => [name, measure(switchOn)]);
process.stdout.write(JSON.stringify(Object.fromEntries(results)));
