import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { between, expectNormalised, expectWeights, gap } from '../../test/support/weights.ts';
import { TransitionSM } from './transition-sm.ts';

function machine(options, stateOptions = {}) {
  const states = new TransitionSM<[]>(options);
  for (const name of ['a', 'b', 'c']) states.addState(name, () => ({ [name]: 1 }), stateOptions);
  return states;
}

describe('TransitionSM', () => {
  it('starts in the first state, and ends a fade with only the new one', () => {
    const states = machine({ xfade: 0.2 });
    expect([states.current, states.weights()]).toEqual(['a', { a: 1 }]);
    for (let frame = 0; frame < 12; frame++) {
      states.request('b');
      states.update(1 / 60);
    }
    expect([states.current, states.weights()]).toEqual(['b', { b: 1 }]);
  });

  it('goes on from the present mix when it is interrupted', () => {
    const states = machine({ xfade: 1 });
    states.request('b');
    states.update(0.4);
    states.request('c');
    expectWeights(states.weights(), { a: 0.6, b: 0.4 });
    states.update(0.5);
    expectWeights(states.weights(), { a: 0.3, b: 0.2, c: 0.5 });
    states.request('a');
    states.update(0.5);
    expectWeights(states.weights(), { a: 0.65, b: 0.1, c: 0.25 });
  });

  it('cuts with a fade of 0', () => {
    const states = machine({ xfade: 0 });
    states.request('b');
    expect(states.weights()).toEqual({ b: 1 });
  });

  it('shapes the fade with a curve', () => {
    const states = machine({ xfade: 1, curve: (t) => t * t });
    states.request('b');
    states.update(0.5);
    expect(states.weights()).toEqual({ a: 0.75, b: 0.25 });
  });

  it('takes each setting from the first rule that has it', () => {
    const states = machine({
      xfade: 4,
      rules: [
        { to: 'b', allowed: true },
        { from: '*', xfade: 1, allowed: false },
      ],
    });
    expect([states.request('c'), states.request('b')]).toEqual([false, true]);
    states.update(0.25);
    expect(states.weights()).toEqual({ a: 0.75, b: 0.25 });
  });

  it('waits for the present cycle of a loop, and lets a later request replace the waiting one', () => {
    const states = machine({ xfade: 1, waitFor: 1 }, { length: 2, loop: true });
    states.update(4.5);
    states.request('c');
    states.request('b');
    states.update(1);
    expect([states.current, states.pending]).toEqual(['a', 'b']);
    states.update(0.75);
    expect([states.current, states.pending, states.weights()]).toEqual(['b', undefined, { a: 0.75, b: 0.25 }]);
  });

  it('does not wait for a clip that has ended, or has no length', () => {
    for (const options of [{ length: 2 }, { length: 0, loop: true }]) {
      const states = machine({ waitFor: 1 }, options);
      states.update(3);
      states.request('b');
      expect(states.weights()).toEqual({ b: 1 });
    }
  });

  it('calls back on exit and then on entry, where a callback may request again', () => {
    const log = [];
    const states = new TransitionSM<[]>()
      .addState('fall', () => ({ fall: 1 }), { onExit: (to) => log.push(`fall to ${to}`) })
      .addState('land', () => ({ land: 1 }), { onEnter: () => states.request('idle') })
      .addState('idle', () => ({ idle: 1 }), { onEnter: (from) => log.push(`idle from ${from}`) });
    states.request('fall');
    states.request('land');
    expect([log, states.weights()]).toEqual([['fall to land', 'idle from land'], { idle: 1 }]);
  });

  it.each([0, 1, 24])('waits as long for the end of a cycle after %d hours', (hours) => {
    const states = machine({ waitFor: 1 }, { length: 1, loop: true });
    states.update(hours * 3600 + 0.25);
    states.request('b');
    let frames = 0;
    for (; states.current !== 'b'; frames++) states.update(1 / 60);
    expect(frames).toBe(45);
  });

  it('enters a state before it takes a request that was made on the way there', () => {
    const log = [];
    const states = new TransitionSM<[]>();
    for (const name of ['a', 'b', 'c']) {
      const onExit = () => log.push(`exit ${name}`) && name === 'a' && states.request('c');
      states.addState(name, () => ({ [name]: 1 }), { onEnter: () => log.push(`enter ${name}`), onExit });
    }
    states.request('b');
    expect([log, states.current]).toEqual([['exit a', 'enter b', 'exit b', 'enter c'], 'c']);
  });

  it('says what is wrong', () => {
    expect(() => machine({}).request('B')).toThrow('No state "B". Did you mean "b"?');
    expect(() => machine({ rules: [{ from: 'c', to: 'd' }] }).request('b')).toThrow('No state "d"');
    expect(() => machine({}).addState('a', () => ({}))).toThrow('already a state "a"');
    expect(() => machine({}).update(Number.NaN)).toThrow('The time step must be 0 or more seconds, not NaN');
    expect(() => machine({ xfade: -1 })).toThrow('xfade must be');
    expect(() => machine({ waitFor: 90 })).toThrow('waitFor must be from 0 to 1');
    expect(() => machine({ waitFor: 1 }).request('b')).toThrow('"a" needs a length');
    expect(() => new TransitionSM().weights()).toThrow('no states');
    expect(() => new TransitionSM().addState('a', (x) => ({ walk: x })).weights(Number.NaN)).toThrow(
      'weight of "walk"',
    );
  });

  it('has weights that are non-negative, sum to 1 and are continuous in time', () => {
    const steps = fc.array(fc.tuple(fc.constantFrom('a', 'b', 'c'), between(0, 0.1)), { size: 'medium' });
    fc.assert(
      fc.property(between(0.05, 1), between(0, 1), steps, (xfade, waitFor, script) => {
        const states = machine({ xfade, rules: [{ from: 'b', waitFor }] }, { length: 0.3 });
        for (const [name, delta] of script) {
          const before = states.weights();
          states.request(name);
          expectWeights(states.weights(), before);
          states.update(delta);
          expect(gap(states.weights(), before)).toBeLessThan(delta / xfade + 1e-3);
          expectNormalised(states.weights());
        }
      }),
    );
  });
});
