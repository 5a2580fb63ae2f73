/** Ports of the scripts beside this file, played against what the originals did in Godot. */
import { expect, it } from 'vitest';
import type { Trace } from '../../../cli/trace/case.ts';
import { firstDifference } from '../../../cli/trace/compare.ts';
import { AnimationNode, AnimationNodeCustom, type NodeVisit, parseAsset, type Scene } from '../../../src/index.ts';
import { assetText, recordedTrace } from '../../support/conformance.ts';

type Note = (what: string, ...args: unknown[]) => void;

class Hero {
  charge = 0;
  swings = 0;
  readonly player;
  readonly playback;
  readonly note;

  constructor(scene: Scene, note: Note) {
    this.player = scene.player('Player');
    this.playback = scene.tree().playback();
    this.note = note;
    scene.node().bind(this);
    this.player.play('intro');
    this.playback.on('state_started', (state) => {
      note('state_started', state);
      if (state === 'jump') this.playback.travel('land');
    });
    this.playback.on('state_finished', (state) => {
      note('state_finished', state);
      if (state === 'land') this.playback.travel('jump');
    });
  }

  strike(damage: number) {
    this.note('strike', damage, this.charge);
    this.swings++;
    if (this.swings === 2) {
      this.player.seek(0.35);
    } else if (this.swings === 3) {
      this.player.play('rest', 0.2);
      this.player.queue('swing');
    } else if (this.swings === 4) {
      this.player.playBackwards('swing');
    }
  }

  onPlayerAnimationFinished(clip: string) {
    this.note('finished', clip, this.charge);
    if (clip === 'swing') this.player.play(this.swings < 4 ? 'swing' : 'outro');
  }

  onPlayerCurrentAnimationChanged(clip: string) {
    this.note('current', clip);
  }

  onTreeAnimationFinished(label: string) {
    this.note(label);
    this.playback.travel('jump');
  }
}

class Scrub extends AnimationNodeCustom {
  lead = 0;

  constructor() {
    super(['a', 'b'], { at: 0.1 });
  }

  process(visit: NodeVisit) {
    const at = visit.getParameter('at');
    visit.blendInput(0, 1 - at, { seek: at, filter: AnimationNode.FILTER_BLEND });
    visit.blendInput(1, at, { seek: at + this.lead, filter: AnimationNode.FILTER_PASS });
  }
}

class Stutter extends AnimationNodeCustom {
  clip = '';

  constructor() {
    super([], { clock: 0 });
  }

  process(visit: NodeVisit) {
    const before = visit.getParameter('clock');
    const now = before + visit.delta;
    visit.setParameter('clock', now);
    visit.blendAnimation(
      this.clip,
      Math.floor(now * 10) / 10,
      (Math.floor(now * 10) - Math.floor(before * 10)) / 10,
      1,
    );
  }
}

const customNodes = {
  'res://scripted/scrub.gd': (exported: object) => Object.assign(new Scrub(), exported),
  'res://scripted/stutter.gd': (exported: object) => Object.assign(new Stutter(), exported),
};

async function expectAsRecorded(name: string, beforeFrame: (scene: Scene, frame: number, note: Note) => unknown) {
  const recorded = recordedTrace(`scripted/${name}`);
  const asset = parseAsset(JSON.parse(await assetText(`res://scripted/${name}.tscn`)), { customNodes });
  const scene = asset.instantiate();
  const trace: Trace = { channels: {}, events: [] };
  let frame = 0;
  for (; frame < recorded.channels['Body:position:x'].length; frame++) {
    beforeFrame(scene, frame, (...event) => trace.events.push([frame, ...event]));
    scene.batch(() => {
      for (const mixer of scene.mixers) mixer.advance(1 / 32);
    });
    for (const channel of Object.keys(recorded.channels)) {
      const [node, ...property] = channel.split(':');
      trace.channels[channel] ??= [];
      trace.channels[channel].push(scene.node(node).get(property.join(':')) ?? 0);
    }
  }
  expect(firstDifference(recorded, trace)).toBeUndefined();
  expect(asset.warnings).toEqual([]);
}

it.each(['deferred', 'immediate'])('runs %s method keys, connections and handlers that call back', (name) =>
  expectAsRecorded(name, (scene, frame, note) => frame === 0 && new Hero(scene, note)),
);

it('plays the ports of scripted graph nodes', () =>
  expectAsRecorded('custom', (scene, frame) => frame % 5 === 4 && scene.tree().set('parameters/scrub/at', frame / 32)));

it('passes the first input through a scripted node that has no port, and warns', async () => {
  const asset = parseAsset(JSON.parse(await assetText('res://scripted/custom.tscn')), {
    customNodes: { 'res://scripted/stutter.gd': customNodes['res://scripted/stutter.gd'] },
    onWarning: () => {},
  });
  const scene = asset.instantiate();
  for (const delta of [0, 0.5]) scene.tree().advance(delta);
  expect([scene.node('Body').get('position:x'), asset.warnings]).toEqual([5, [expect.stringContaining('scrub.gd')]]);
});
