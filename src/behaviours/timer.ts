import type { Extra, NodeClass } from '../nodes/node-class.ts';
import { propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';

const PROCESS_PHYSICS = 0;
const NAMES = ['timeLeft'];

class Timer {
  readonly node: SceneNode;
  isRunning = false;
  /** The seconds to the timeout, as a list of one so that a snapshot takes it in place. It may run below 0. */
  readonly left = new Float64Array(1);

  constructor(node: SceneNode) {
    this.node = node;
  }

  number(name: string, fallback = 0): number {
    return propertiesOf(this.node.instance).number(this.node.data, name, fallback);
  }

  start(seconds = -1): void {
    if (seconds > 0) this.node.setStored('wait_time', seconds);
    this.left[0] = this.number('wait_time', 1);
    this.isRunning = true;
  }

  stop(): void {
    this.left[0] = 0;
    this.isRunning = false;
  }

  /** It times out once it is past 0, at most once a step, and a repeat keeps what it overshot by. */
  process(delta: number): void {
    if (!this.isRunning || this.number('paused')) return;
    this.left[0] -= this.number('ignore_time_scale') ? this.node.instance.loop.unscaledDelta : delta;
    if (this.left[0] >= 0) return;
    if (this.number('one_shot')) this.stop();
    else this.left[0] += this.number('wait_time', 1);
    this.node.emit('timeout');
  }
}

const timer: NodeClass<Timer> = {
  name: 'Timer',
  signals: ['timeout'],
  create: (node) => new Timer(node),
  properties: {
    time_left: { get: ({ left }) => Math.max(left[0], 0), set() {} },
    wait_time: { set: ({ node }, seconds: number) => seconds > 0 && node.setStored('wait_time', seconds) },
  },
  methods: {
    start: (self, seconds: number) => self.start(seconds),
    stop: (self) => self.stop(),
    is_stopped: ({ left }) => left[0] <= 0,
  },
  ready(self) {
    if (self.number('autostart')) self.start();
  },
  phase(self) {
    if (!self.isRunning || self.number('paused')) return undefined;
    return self.number('process_callback', 1) === PROCESS_PHYSICS ? 'physics' : 'idle';
  },
  process: (self, delta) => self.process(delta),
  serialize(self, archive) {
    self.isRunning = archive.value('running', self.isRunning);
    archive.numbers(NAMES, self.left);
  },
};

/** Runs each Timer, with Godot's methods and its `timeout`. */
export const timers: Extra = { name: 'timers', classes: [timer] };
