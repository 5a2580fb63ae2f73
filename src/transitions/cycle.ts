/** A cycle as the seconds of each of its strides. Phases and times run on past its end, and before its start. */
export class Cycle {
  readonly strides: Float64Array;
  /** Set one of these and convert it to the other. */
  phase = 0.5;
  time = 0.5;

  constructor(strides: Float64Array) {
    this.strides = strides;
  }

  phaseToTime(): void {
    const { strides } = this;
    const turns = Math.floor(this.phase / strides.length);
    const within = this.phase - turns * strides.length;
    this.time = 0;
    for (let i = 0; i < strides.length; i++) this.time += strides[i] * (turns + Math.min(Math.max(within - i, 0), 1));
  }

  timeToPhase(): void {
    const { strides } = this;
    let length = 0;
    for (let i = 0; i < strides.length; i++) length += strides[i];
    const turns = Math.floor(this.time / length);
    let left = this.time - turns * length;
    this.phase = turns * strides.length;
    for (let i = 0; i < strides.length; left -= strides[i++]) this.phase += Math.min(Math.max(left / strides[i], 0), 1);
  }
}
