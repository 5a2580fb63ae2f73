import { clipColor, freshContext, onDrag } from './dom.ts';
import { HISTORY_SECONDS, type LoggedEvent, type Session } from './session.ts';

const RULER = 14;
const MARKS = 7;
const EVENT_COLORS: Partial<Record<LoggedEvent['kind'], string>> = {
  call: '#ffc975',
  sound: '#c8a6ff',
  state: '#7fd6a8',
};

/** The last seconds as bands of clip weights, with a mark for each event. Dragging goes back to any frame of them. */
export class TimelinePanel {
  session: Session | undefined;
  readonly #canvas: HTMLCanvasElement;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    onDrag(canvas, (x) => {
      const { session } = this;
      if (!session) return;
      const time = this.#start(session) + (x / canvas.clientWidth) * HISTORY_SECONDS;
      session.goTo(session.frames.findLastIndex((frame) => frame.time <= time));
    });
  }

  draw(): void {
    const { session } = this;
    const context = freshContext(this.#canvas);
    if (!session) return;
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const start = this.#start(session);
    const toX = (time: number): number => ((time - start) / HISTORY_SECONDS) * width;
    this.#drawBands(context, session, toX, height - RULER - MARKS);
    context.font = '10px system-ui, sans-serif';
    context.fillStyle = '#8591ab';
    for (let second = Math.floor(start); second <= start + HISTORY_SECONDS; second++) {
      context.fillRect(toX(second), 0, 1, RULER - 3);
      if (width > 400 || second % 5 === 0) context.fillText(`${second} s`, toX(second) + 4, RULER - 4);
    }
    for (const { time, events } of session.frames) {
      for (const color of events.flatMap(({ kind }) => EVENT_COLORS[kind] ?? [])) {
        context.fillStyle = color;
        context.fillRect(toX(time) - 1, height - MARKS + 2, 2, MARKS - 2);
      }
    }
    const now = toX(session.frame.time);
    context.fillStyle = '#0d1118a0';
    context.fillRect(now, RULER, width, height);
    context.fillStyle = '#ffffff';
    context.fillRect(Math.min(now, width - 2), 0, 2, height);
  }

  #start({ frames }: Session): number {
    return Math.max(frames[frames.length - 1].time - HISTORY_SECONDS, 0);
  }

  #drawBands(
    context: CanvasRenderingContext2D,
    { frames, outline }: Session,
    toX: (time: number) => number,
    height: number,
  ): void {
    const totals = frames.map(({ weights }) =>
      Math.max(
        [...weights.values()].reduce((sum, { weight }) => sum + weight, 0),
        1,
      ),
    );
    const played = new Set(frames.flatMap(({ weights }) => [...weights.keys()]));
    const xs = frames.map(({ time }) => toX(time));
    let floor = frames.map(() => RULER + height);
    for (const [index, { name }] of (outline?.clips ?? []).entries()) {
      if (!played.has(name)) continue;
      const ceiling = frames.map(
        ({ weights }, i) => floor[i] - ((weights.get(name)?.weight ?? 0) / totals[i]) * height,
      );
      context.beginPath();
      for (const [i, x] of xs.entries()) context.lineTo(x, ceiling[i]);
      for (let i = xs.length - 1; i >= 0; i--) context.lineTo(xs[i], floor[i]);
      context.fillStyle = clipColor(index);
      context.fill();
      floor = ceiling;
    }
  }
}
