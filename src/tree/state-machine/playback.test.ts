import { describe, expect, it } from 'vitest';
import { leaf, ramp, treeScene } from '../../../test/support/scenes.ts';
import {
  AnimationNodeStateMachine,
  AnimationNodeStateMachineTransition as Transition,
  UnknownNameError,
} from '../../index.ts';

const AUTO = { advanceMode: Transition.ADVANCE_MODE_AUTO };

/** Start → Idle → Walk → Run. Only the first is automatic. */
function chain(settings: ConstructorParameters<typeof Transition>[0] = {}) {
  const machine = new AnimationNodeStateMachine();
  for (const [state, clip] of Object.entries({ Idle: 'a', Walk: 'b', Run: 'c' })) machine.addNode(state, leaf(clip));
  machine.addTransition('Start', 'Idle', new Transition(AUTO));
  machine.addTransition('Idle', 'Walk', new Transition(settings));
  machine.addTransition('Walk', 'Run', new Transition({ switchMode: Transition.SWITCH_MODE_AT_END }));
  const parts = treeScene(machine);
  const playback = parts.tree.playback();
  const run = (steps: number) => {
    for (let i = 0; i < steps; i++) parts.tree.advance(0.25);
    return playback.getCurrentNode();
  };
  return { ...parts, machine, playback, run };
}

it('travels through a machine built in code', () => {
  const { tree, playback, run } = chain();
  const started: string[] = [];
  playback.on('state_started', (state) => started.push(state));
  playback.travel('Run');
  expect([run(1), playback.getTravelPath()]).toEqual(['Walk', ['Run']]);
  expect([run(5), started]).toEqual(['Run', ['Walk', 'Run']]);
  expect(tree.get('parameters/playback')).toBe(playback);
});

it('refuses wrong states, playbacks and transitions', () => {
  const { tree, machine, playback, run } = chain();
  expect(() => playback.travel('run')).toThrow('No state "run". Did you mean "Run"?');
  expect(() => playback.start('Idle/Walk')).toThrow(UnknownNameError);
  expect(() => tree.playback('playback')).toThrow('Did you mean "parameters/playback"?');
  expect(() => machine.addTransition('Idle', 'Wlak')).toThrow('Did you mean "Walk"?');
  expect(() => machine.addTransition('Idle', 'Walk')).toThrow('cannot be a new transition');
  expect(run(1)).toBe('Idle');
});

it('refuses a signal that does not exist', () => {
  const { tree, playback } = chain();
  expect(() => tree.on('animationFinished', () => {})).toThrow('Did you mean "animation_finished"?');
  expect(() => playback.once('stateStarted', () => {})).toThrow('Did you mean "state_started"?');
});

it('takes a number for a condition', () => {
  const { tree, run } = chain({ ...AUTO, advanceCondition: 'moving' });
  expect(run(1)).toBe('Idle');
  tree.set('parameters/conditions/moving', 2);
  expect([tree.get('parameters/conditions/moving'), run(1)]).toEqual([true, 'Walk']);
});

describe('an advance expression', () => {
  it('runs on the bound object, or on the context', () => {
    const bound = chain({ ...AUTO, advanceExpression: 'is_on_floor() and velocity.x > 1' });
    const hero = { velocity: { x: 0, y: 0 }, isOnFloor: () => true };
    bound.scene.node('Mixer').bind(hero);
    expect(bound.run(1)).toBe('Idle');
    bound.tree.expressionContext = { ...hero, velocity: [2, 0] };
    expect(bound.run(1)).toBe('Walk');
  });

  it('asks for a bound object only while there is none', () => {
    const { asset, scene, run } = chain({ ...AUTO, advanceExpression: 'body.can_walk' });
    run(2);
    scene.node('Mixer').bind({ body: {} });
    run(1);
    expect(asset.warnings.map((warning) => warning.includes('Nothing is bound to "Mixer"'))).toEqual([true, false]);
  });

  it('counts as false while it fails, and warns once', () => {
    const { asset, tree, run } = chain({ ...AUTO, advanceExpression: 'can_walk' });
    expect([run(3), asset.warnings]).toEqual(['Idle', [expect.stringMatching(/Idle.*Walk.*can_walk/)]]);
    tree.expressionContext = { canWalk: true };
    expect(run(1)).toBe('Walk');
  });
});

describe('a listener', () => {
  it('can steer, throw, advance or edit, and the machine stays whole', () => {
    const { tree, machine, playback, run, x } = chain();
    playback.once('state_started', () => playback.start('Run'));
    playback.once('state_started', () => JSON.parse('{'));
    playback.once('state_started', () => tree.advance(0.25));
    playback.once('state_started', () => machine.removeNode('Idle'));
    playback.travel('Walk');
    expect(() => run(1)).toThrow(SyntaxError);
    expect([run(2), x()]).toEqual(['Run', 202.5]);
    expect([run(1), x()]).toEqual(['Run', 205]);
  });

  it('can dispose of the scene', () => {
    const { scene, playback, tree, x } = chain();
    playback.on('state_started', () => scene.dispose());
    playback.travel('Walk');
    tree.advance(0.25);
    const last = x();
    tree.advance(0.25);
    expect([scene.disposed, x()]).toEqual([true, last]);
  });
});

describe('an edit in mid-play', () => {
  it('keeps the state, its time, its fade and the route', () => {
    const { machine, playback, run, x } = chain({ xfadeTime: 1 });
    const untouched = chain({ xfadeTime: 1 });
    for (const one of [playback, untouched.playback]) one.travel('Run');
    run(2);
    machine.addNode('Aim', leaf('a'));
    machine.addTransition('Aim', 'Idle');
    run(1);
    untouched.run(3);
    expect([x(), playback.getFadingFromNode(), playback.getTravelPath()]).toEqual([untouched.x(), 'Idle', ['Run']]);
  });

  it.each(['Idle', 'Walk', 'Run'])('can remove %s during a fade from Idle to Walk on the way to Run', (state) => {
    const { machine, playback, run, x } = chain({ xfadeTime: 1 });
    playback.travel('Run');
    run(2);
    machine.removeNode(state);
    machine.addNode('Aim', leaf('a'));
    run(8);
    playback.start('Aim');
    expect([run(3), x()]).toEqual(['Aim', 5]);
  });

  it('renames a state with its transitions', () => {
    const { machine, playback, run } = chain();
    machine.renameNode('Walk', 'Amble');
    playback.travel('Run');
    expect([run(1), machine.hasTransition('Amble', 'Run')]).toEqual(['Amble', true]);
  });
});

describe('a machine that has come to rest', () => {
  const wakings: Record<string, (parts: ReturnType<typeof chain>) => unknown> = {
    travel: ({ playback }) => playback.travel('Walk'),
    start: ({ playback }) => playback.start('Walk'),
    'a transition that becomes automatic': ({ machine }) => Object.assign(machine.getTransition(1), AUTO),
    'a new transition': ({ machine }) => {
      machine.removeTransition('Idle', 'Walk');
      machine.addTransition('Idle', 'Walk', new Transition(AUTO));
    },
    'a snapshot': ({ scene }) => {
      const other = chain();
      other.playback.travel('Walk');
      other.run(2);
      scene.restore(other.scene.snapshot());
    },
  };

  it.each(Object.entries(wakings))('is woken by %s', (_, wake) => {
    const parts = chain();
    expect(parts.run(3)).toBe('Idle');
    wake(parts);
    expect(parts.run(2)).toBe('Walk');
    expect(Math.floor(parts.x() / 100)).toBe(1);
  });

  it('is stopped by stop', () => {
    const { playback, run } = chain();
    run(3);
    playback.stop();
    run(1);
    expect(playback.isPlaying()).toBe(false);
  });
});

it('settles finished() on the end of a state, and on leaving it early', async () => {
  const { tree, playback, run } = chain();
  const [cut, ended] = [tree.finished('a'), tree.finished('b')];
  run(1);
  playback.travel('Run');
  run(8);
  await expect(cut).resolves.toEqual({ reason: 'interrupted', name: 'a' });
  await expect(ended).resolves.toEqual({ reason: 'finished', name: 'b' });
});

it('settles finished() when the state is left before the next step', async () => {
  const { tree, playback, run } = chain();
  run(1);
  const finish = tree.finished('a');
  playback.start('Walk');
  run(2);
  await expect(Promise.race([finish, 'pending'])).resolves.toEqual({ reason: 'interrupted', name: 'a' });
});

it('warns of automatic transitions that go round in a circle, and returns', () => {
  const machine = new AnimationNodeStateMachine();
  for (const state of ['A', 'B']) machine.addNode(state, leaf('a'));
  for (const [from, to] of [['Start', 'A'], 'AB', 'BA']) machine.addTransition(from, to, new Transition(AUTO));
  const { asset, tree } = treeScene(machine, { a: ramp(0, 1) });
  tree.advance(1e12);
  expect(asset.warnings).toEqual([expect.stringContaining('circle')]);
});
