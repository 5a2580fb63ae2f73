export { type EventPolicy, limitEvents } from './events.ts';
export { inertialFades } from './inertial.ts';
export { interruptibleFades } from './interruptible.ts';
export { type PhaseOptions, syncPhase } from './phase.ts';
