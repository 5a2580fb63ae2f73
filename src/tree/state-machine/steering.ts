/** The first phase of a machine's step: doing what its parent and the game have asked. */
import { resolveAddress } from './address.ts';
import type { Machine } from './machine.ts';
import { type MachineState, NO_ROUTE } from './machine-state.ts';
import { planGroupReset, planStart, planTravel } from './plan.ts';
import { NO_REQUEST } from './request.ts';

/** An address is `undefined` if an edit has removed it since it was asked for. The step then plays nothing. */
function serveStart(machine: Machine, state: MachineState): boolean {
  const address = resolveAddress(machine, state.request.start);
  if (address) machine.switcher.carryOut(planStart(address), state);
  return address !== undefined;
}

function serveTravel(machine: Machine, state: MachineState): boolean {
  const { goal, rewindsOnJump } = state.request;
  const address = resolveAddress(machine, goal);
  state.ask({ goal: '' });
  if (address) machine.switcher.carryOut(planTravel(address, rewindsOnJump), state);
  return address !== undefined;
}

function intentOf({ request, isPlaying }: MachineState): 'play' | 'stop' | 'wait' | 'move' {
  if (request.stops) return 'stop';
  if (!request.start && !request.goal) return 'play';
  // Godot loses a step, and the start, when a stopped machine is told both to start and to travel.
  return request.start && request.goal && !isPlaying ? 'wait' : 'move';
}

/** Returns whether the machine plays in this step. */
export function serveRequest(machine: Machine, state: MachineState): boolean {
  switch (intentOf(state)) {
    case 'play':
      return true;
    case 'wait':
      return false;
    case 'stop':
      // The state stays current, and goes on playing from the next step, as it does in Godot.
      state.isPlaying = false;
      state.route = NO_ROUTE;
      state.request = NO_REQUEST;
      return false;
    case 'move':
      if (!machine.isGrouped) machine.switcher.carryOut(planGroupReset(machine), state);
      // A listener of the start may ask for a travel, which is then served too.
      return (
        (!state.request.start || serveStart(machine, state)) && (!state.request.goal || serveTravel(machine, state))
      );
  }
}
