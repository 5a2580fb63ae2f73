/** What the game has asked of a state machine since its last step. Calls add up to one value, which is never changed. */
export interface Request {
  /** The address to jump to, and then the one to travel to. An empty one is none. */
  readonly start: string;
  readonly goal: string;
  /** Whether the goal starts from the top if it has to be jumped to. */
  readonly rewindsOnJump: boolean;
  /** Whether the next transition is taken without waiting. */
  readonly skips: boolean;
  /** A stop overrides the rest, unless a later `start` or `travel` withdraws it. */
  readonly stops: boolean;
}

export const NO_REQUEST: Request = { start: '', goal: '', rewindsOnJump: false, skips: false, stops: false };

/** A request that asks for nothing is always `NO_REQUEST` itself, so one comparison shows that there is none. */
export function amend(request: Request, changes: Partial<Request>): Request {
  const amended = { ...request, ...changes };
  return amended.start || amended.goal || amended.skips || amended.stops ? amended : NO_REQUEST;
}

/** Only a travel that has not been served outlives a step. Whatever else a listener asked for during it is dropped. */
export function leftAfterStep(request: Request): Request {
  return request.goal ? { ...NO_REQUEST, goal: request.goal } : NO_REQUEST;
}
