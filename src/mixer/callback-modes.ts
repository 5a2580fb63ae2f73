/** The values of AnimationMixer's three callback modes. */

export const PROCESS_IDLE = 1;
export const PROCESS_MANUAL = 2;

export const METHOD_DEFERRED = 0;

export const DISCRETE_DOMINANT = 0;
export const DISCRETE_RECESSIVE = 1;
export const DISCRETE_FORCE_CONTINUOUS = 2;
