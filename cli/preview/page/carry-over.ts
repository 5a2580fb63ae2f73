/**
 * Lets a session take up where the one before a reload left off, as far as the names still fit. A value that was changed
 * in Godot wins over the page's.
 */
import { AnimationPlayer, AnimationTree } from '../../../src/index.ts';
import { graphNodes } from '../../outline/graph.ts';
import type { Session } from './session.ts';
import { spritesOf } from './sprites.ts';

function carrySettings(session: Session, old: Session): void {
  for (const [name, saved] of session.savedSettings) {
    if (old.mixer && `${old.savedSettings.get(name)}` === `${saved}`) session.mixer?.set(name, old.mixer.get(name));
  }
}

function carryVariables(session: Session, old: Session): void {
  for (const [name, value] of old.variables.values) {
    const [now, then] = [session, old].map(
      ({ variables }) => variables.supplied.find((one) => one.name === name)?.type,
    );
    if (now === then && now !== 'constant') session.variables.set(name, value);
  }
}

function carryPlayer(player: AnimationPlayer, before: AnimationPlayer): void {
  if (!player.hasAnimation(before.assignedAnimation)) return;
  player.play(before.assignedAnimation, 0);
  player.seek(Math.min(before.currentAnimationPosition, player.currentAnimationLength), true, true);
  if (!before.isPlaying()) player.pause();
}

function carryTree({ outline }: Session, tree: AnimationTree, before: AnimationTree): void {
  const known = new Set(before.getParameterList());
  for (const { path, choices } of outline?.parameters ?? []) {
    const state = path.replace(/transition_request$/, 'current_state');
    const input = state !== path && known.has(state) && before.get<string>(state);
    if (input && choices?.includes(input)) tree.set(path, input);
  }
  for (const { machine } of graphNodes(outline?.graph)) {
    if (!machine || machine.isGrouped || !known.has(machine.playback)) continue;
    const state = before.playback(machine.playback).getCurrentNode();
    const isPlain = !machine.destinations.some((other) => other.startsWith(`${state}/`));
    if (isPlain && machine.destinations.includes(state)) tree.playback(machine.playback).start(state);
  }
}

function carrySprites(session: Session, old: Session): void {
  const earlier = new Map(spritesOf(old.scene).map(({ node }) => [node.path, node]));
  for (const { node, animations } of spritesOf(session.scene)) {
    const before = earlier.get(node.path);
    if (!before || before.data.get('animation') !== node.data.get('animation')) continue;
    const name = before.get<string>('animation');
    if (!animations.has(name)) continue;
    node.call('play', name);
    node.call('set_frame_and_progress', before.get('frame'), before.get('frame_progress'));
    if (!before.call('is_playing')) node.call('pause');
  }
}

export function carryOver(session: Session, old: Session): void {
  const [mixer, before] = [session.mixer, old.mixer];
  carrySprites(session, old);
  if (session.outline?.path !== old.outline?.path) return;
  carrySettings(session, old);
  carryVariables(session, old);
  if (mixer instanceof AnimationPlayer && before instanceof AnimationPlayer) carryPlayer(mixer, before);
  if (mixer instanceof AnimationTree && before instanceof AnimationTree) carryTree(session, mixer, before);
}
