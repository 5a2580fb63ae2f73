import { find, setAttributes, setText } from './dom.ts';
import type { Session } from './session.ts';
import { TimelinePanel } from './timeline.ts';

/** A tab that was hidden, or a slow frame, must not make the scene leap. */
const LONGEST_STEP = 0.1;
const SHORTCUTS: Record<string, string> = { ' ': '#play', ',': '#back', '.': '#forward', r: '#restart', f: '#fit' };

/** The bar that runs, pauses, steps and scrubs a session. */
export class PlaybackControls {
  readonly #timeline = new TimelinePanel(find('#timeline'));
  #session: Session | undefined;
  /** Whether the pointer, and not the Tab key, gave the focus. */
  #wasClicked = false;

  constructor() {
    const control = (selector: string, action: (session: Session) => void): void =>
      find(selector).addEventListener('click', () => this.#session && action(this.#session));
    control('#play', (session) => {
      session.isPaused = !session.isPaused;
    });
    control('#back', (session) => session.goTo(session.cursor - 1));
    control('#forward', (session) => session.goTo(session.cursor + 1));
    addEventListener('keydown', (event) => {
      const key = event.key.toLowerCase();
      const { target, ctrlKey, metaKey, altKey } = event;
      const isTyping = (target as Element).matches('input[type=search], input[type=number], select');
      // Space presses whatever the keyboard has moved the focus to.
      const isTaken = key === ' ' && (target as Element).matches('input, summary, button') && !this.#wasClicked;
      if (!SHORTCUTS[key] || isTyping || isTaken || ctrlKey || metaKey || altKey) return;
      event.preventDefault();
      find(SHORTCUTS[key]).click();
    });
    addEventListener('pointerdown', () => {
      this.#wasClicked = true;
    });
    addEventListener('keyup', ({ key }) => {
      if (key === 'Tab') this.#wasClicked = false;
    });
  }

  set session(session: Session | undefined) {
    this.#session = this.#timeline.session = session;
  }

  /** Lets so many seconds of real time pass. */
  tick(seconds: number): void {
    const session = this.#session;
    const speed = Number(find<HTMLSelectElement>('#speed').value);
    if (session && !session.isPaused) session.advance(Math.min(seconds, LONGEST_STEP) * speed);
    setAttributes(find('#play'), { 'aria-label': session?.isPaused ? 'Play' : 'Pause' });
    setText(find('#time'), `${(session?.frame.time ?? 0).toFixed(2)} s`);
    this.#timeline.draw();
  }
}
