import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { between, near } from '../../test/support/weights.ts';
import { applyWeights, layered, OneShot, TransitionSM } from './index.ts';

const tracks = [
  { path: 'Rig:hip', lineage: ['hip'] },
  { path: 'Rig:spine', lineage: ['spine', 'hip'] },
  { path: 'Rig:head', lineage: ['head', 'spine', 'hip'] },
  { path: 'Lamp:position:x', lineage: ['Lamp'] },
];

function spy() {
  const log = [];
  const onTracks = {};
  return {
    tracks,
    log,
    onTracks,
    play: (clip) => log.push(`play ${clip}`),
    stop: (clip) => log.push(`stop ${clip}`),
    setWeight(clip, weight, shares) {
      log.push(`${clip} ${weight}`);
      onTracks[clip] = tracks.map((_, i) => weight * (shares?.[i] ?? 1));
    },
  };
}

function onTracks(mix) {
  const actor = spy();
  applyWeights(actor, mix, new Set());
  return actor.onTracks;
}

describe('applyWeights', () => {
  it('starts, weighs and stops clips, and keeps the set true', () => {
    const [actor, playing] = [spy(), new Set<string>()];
    applyWeights(actor, { idle: 0.5, walk: 0.5, run: 0 }, playing);
    expect(actor.log.splice(0)).toEqual(['play idle', 'idle 0.5', 'play walk', 'walk 0.5']);
    applyWeights(actor, { walk: 0, run: 1 }, playing);
    expect(actor.log).toEqual(['play run', 'run 1', 'idle 0', 'stop idle', 'walk 0', 'stop walk']);
    expect([...playing]).toEqual(['run']);
  });

  it('restarts the clip of a shot that is fired again, once on each actor', () => {
    const shot = new OneShot('flinch', { length: 1 });
    const parts = [spy(), spy()].map((actor) => ({ actor, playing: new Set<string>() }));
    for (let frame = 0; frame < 6; frame++) {
      if (frame % 3 === 0) shot.request();
      shot.update(0.1);
      for (const { actor, playing } of parts) applyWeights(actor, layered(shot.mix({}), { a: 1 }, 0.5), playing);
    }
    expect(parts.map(({ actor }) => actor.log.filter((line) => line === 'play flinch').length)).toEqual([2, 2]);
  });

  it('leaves the actor alone if the mix is wrong', () => {
    const actor = spy();
    const apply = (mix) => () => applyWeights(actor, mix, new Set(['idle']));
    const wave = (options) => layered({ walk: 1 }, { wave: 1 }, 1, options);
    expect(apply({ walk: 1, run: Number.NaN })).toThrow('The weight of "run" must be a finite number');
    expect(apply(wave({ bones: 'spin' }))).toThrow('No animated bone "spin". Did you mean "spine"?');
    expect(apply(wave({ filter: ['Lamp:scale'] }))).toThrow('No track "Lamp:scale"');
    expect(apply(wave({ bones: { spine: Number.NaN } }))).toThrow('weight for "spine" must be from 0 to 1');
    expect(() => applyWeights({ ...actor, tracks: undefined }, wave({ bones: 'hip' }), new Set())).toThrow('`tracks`');
    expect(actor.log).toEqual([]);
  });
});

describe('layered', () => {
  it('mixes two maps, by an amount from 0 to 1', () => {
    expect(layered({ a: 0.5, b: 0.5 }, { b: 1 }, 0.5)).toEqual({ a: 0.25, b: 0.75 });
    expect(layered({ a: 1 }, { b: 1 }, 3)).toEqual({ a: 0, b: 1 });
    expect(() => layered({}, {}, Number.NaN)).toThrow("A layer's amount");
  });

  it.each([
    [{ bones: 'spine' }, [0, 1, 1, 0]],
    [{ bones: { head: 1, hip: 0.25 } }, [0.25, 0.25, 1, 0]],
    [{ filter: ['Rig:spine', 'Lamp'] }, [0, 1, 0, 1]],
    [{ bones: ['hip'], filter: { 'Rig:spine': 0 } }, [1, 0, 1, 0]],
    [{ filter: [] }, [0, 0, 0, 0]],
  ])('gives the layer only to the tracks of %j', (options, reach) => {
    expect(onTracks(layered({ walk: 1 }, { wave: 1 }, 0.5, options))).toEqual({
      walk: reach.map((share) => 1 - share / 2),
      wave: reach.map((share) => share / 2),
    });
  });

  it('takes nothing from the base for an additive layer', () => {
    expect(onTracks(layered({ walk: 1 }, { aim: 1 }, -2, { additive: true, bones: 'head' }))).toEqual({
      walk: [1, 1, 1, 1],
      aim: near([0, 0, -2, 0]),
    });
  });

  it('keeps its filters through a state, a fade and a shot', () => {
    const states = new TransitionSM<[]>({ xfade: 1 })
      .addState('walk', () => ({ walk: 1 }))
      .addState('carry', () => layered({ walk: 1 }, { carry: 1 }, 1, { bones: 'spine' }));
    const nod = new OneShot('nod', { length: 9, fadeIn: 2, bones: 'head' });
    states.request('carry');
    states.update(0.5);
    nod.request();
    nod.update(0.5);
    expect(onTracks(nod.mix(states.weights()))).toEqual({
      walk: [1, 0.5, 0.375, 1],
      carry: [0, 0.5, 0.375, 0],
      nod: [0, 0, 0.25, 0],
    });
  });

  it('leaves every track with non-negative weights that sum to 1, however layers nest', () => {
    const options = fc.option(
      fc.record({ bones: fc.dictionary(fc.constantFrom('hip', 'spine', 'head'), between(0, 1)) }),
      { nil: undefined },
    );
    const { mix } = fc.letrec((tie) => ({
      mix: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom({ a: 1 }, { b: 1 }, { a: 0.25, c: 0.75 }),
        fc.tuple(tie('mix'), tie('mix'), between(0, 1), options).map((args) => layered(...args)),
      ),
    }));
    fc.assert(
      fc.property(mix, (layers) => {
        const clips = Object.values(onTracks(layers));
        expect(Math.min(...clips.flat())).toBeGreaterThanOrEqual(0);
        expect(tracks.map((_, i) => clips.reduce((total, each) => total + each[i], 0))).toEqual(near([1, 1, 1, 1]));
      }),
    );
  });
});
