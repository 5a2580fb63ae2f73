import { describe, expect, it, vi } from 'vitest';
import recorded from '../../test/fixtures/particle-events.json' with { type: 'json' };
import { CLASSES, FRAMES, SCRIPTS } from '../../test/godot/particles/scripts.ts';
import { convertFiles, sceneText } from '../../test/support/projects.ts';
import { behaviours2d, parseAsset, SnapshotBuffer } from '../index.ts';
import { getParticles, particles } from './index.ts';

const use = [...behaviours2d, particles];

/** `motion` goes on the node or on its material, as the class has it. */
function assetOf(
  type,
  settings = {},
  motion = ['initial_velocity_min = 20.0', 'initial_velocity_max = 60.0'],
  options = {},
) {
  const isGpu = type === 'GPUParticles2D';
  const text = sceneText(
    '[sub_resource type="ParticleProcessMaterial" id="motion"]',
    ...(isGpu ? motion : []),
    `[node name="Sparks" type="${type}"]`,
    ...Object.entries(settings).map(([name, value]) => `${name} = ${value}`),
    ...(isGpu ? ['process_material = SubResource("motion")'] : motion),
  );
  return parseAsset(convertFiles({ 'sparks.tscn': text }).asset, options);
}

function run(scene, frames) {
  for (let frame = 0; frame < frames; frame++) scene.advance(1 / 60);
  return getParticles(scene.node());
}

describe.each(CLASSES)('%s', (type) => {
  const through = type === 'GPUParticles2D' ? 'process_material:' : '';

  it.each(Object.keys(SCRIPTS))('starts, stops and finishes on the frames that Godot does: %s', (name) => {
    const { settings, calls } = SCRIPTS[name];
    const scene = assetOf(type, settings).instantiate({ use });
    const node = scene.node();
    const events = [];
    let [frame, wasEmitting] = [0, false];
    node.on('finished', () => events.push(`${frame} finished`));
    for (; frame < FRAMES; frame++) {
      for (const [, method, ...args] of calls.filter((call) => call[0] === frame)) node.call(method, ...args);
      scene.advance(1 / 60);
      if (node.get('emitting') !== wasEmitting) events.push(`${frame} ${wasEmitting ? 'off' : 'on'}`);
      wasEmitting = node.get('emitting');
    }
    expect(events).toEqual(recorded[`${type}: ${name}`]);
  });

  it("takes its chance from the scene's seed, or from its own if that is fixed", () => {
    const [free, fixed] = [assetOf(type), assetOf(type, { use_fixed_seed: true, seed: 5 })];
    const play = (asset, seed) => run(asset.instantiate({ use, seed }), 40);
    expect(play(free, 1)).toHaveLength(6);
    expect(play(free, 1)).toEqual(play(free, 1));
    expect(play(free, 1)).not.toEqual(play(free, 2));
    expect(play(fixed, 1)).toEqual(play(fixed, 2));
  });

  it('draws new chance at a restart, unless told to keep it', () => {
    const scene = assetOf(type).instantiate({ use });
    run(scene, 2);
    const [first, kept, fresh] = [true, true, false].map((keepSeed) => {
      scene.node().call('restart', keepSeed);
      return run(scene, 20);
    });
    expect(kept).toEqual(first);
    expect(fresh).not.toEqual(first);
  });

  it('goes on from a snapshot exactly as it would have, in another copy too', () => {
    const asset = assetOf(type, { one_shot: true, emitting: false });
    const [scene, other] = [asset.instantiate({ use }), asset.instantiate({ use })];
    scene.node().call('restart');
    run(scene, 25);
    const [json, buffer] = [JSON.parse(JSON.stringify(scene.snapshot())), scene.snapshot(new SnapshotBuffer())];
    const expected = run(scene, 50);
    other.restore(json);
    scene.restore(buffer);
    expect(expected).not.toEqual([]);
    expect([run(other, 50), run(scene, 50)]).toEqual([expected, expected]);
  });

  it('leaves its particles behind as it moves, unless they are local', () => {
    const shifts = [false, true].map((isLocal) => {
      const scene = assetOf(type, { local_coords: isLocal }).instantiate({ use });
      const [before] = run(scene, 10);
      scene.node().set('position', [100, 0]);
      return Math.round(getParticles(scene.node())[0].transform[4] - before.transform[4]);
    });
    expect(shifts).toEqual([-100, 0]);
  });

  it('emits a spawned burst from where the game has put it', () => {
    const level = assetOf(type, { emitting: false }).instantiate({ use });
    run(level, 1);
    const burst = level.node().addChild(assetOf(type, { emitting: false, explosiveness: 1 }).instantiate());
    burst.node().call('restart');
    burst.node().set('position', [500, 0]);
    run(level, 2);
    expect(getParticles(burst.node()).map(({ transform }) => Math.abs(transform[4]) < 5)).toEqual(Array(8).fill(true));
  });

  it('follows a change of its settings in flight, and stands still in a pause', () => {
    const scene = assetOf(type).instantiate({ use });
    run(scene, 10);
    scene.node().set(`${through}color`, [0.5, 0.25, 1, 1]);
    const changed = run(scene, 2);
    scene.paused = true;
    expect(changed[0].color).toEqual([0.5, 0.25, 1, 1]);
    expect(run(scene, 10)).toEqual(changed);
  });

  it('keeps within its limits whatever the file asks for', () => {
    const onWarning = vi.fn();
    const many = assetOf(type, { amount: 2_000_000_000, explosiveness: 1 }, [], { onWarning }).instantiate({ use });
    expect(run(many, 2)).toHaveLength(100_000);
    expect(onWarning).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('more than 100000 particles'));
    const odd = assetOf(type, { preprocess: 1e30, lifetime: 0, fixed_fps: 1e9, speed_scale: 'nan' }, ['spread = inf']);
    expect(
      run(odd.instantiate({ use }), 2)
        .flatMap(({ transform }) => transform)
        .every(Number.isFinite),
    ).toBe(true);
  });
});

it("takes a material's range as one vector, as the editor keys it", () => {
  const scene = assetOf('GPUParticles2D').instantiate({ use });
  scene.node().set('process_material:scale', [3, 3]);
  expect(run(scene, 4)[0].transform[0]).toBe(3);
});

it('says which extra a scene lacks', () => {
  expect(() => getParticles(assetOf('CPUParticles2D').instantiate().node())).toThrow(/does not use `particles`/);
});
