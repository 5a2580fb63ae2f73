/**
 * What a game's script might do with tweens. A line is a frame, a receiver, a method in Godot's spelling and its arguments.
 * The receiver is the node `Body` or `Sign`, `tree`, `.` for the last tweener, or else the name of a tween that `Body`
 * creates. Among the arguments, `$name` is a node or a tween, and `&name` is a function that reports its calls.
 */
export type Line = readonly [frame: number, receiver: string, method: string, ...args: unknown[]];

export const FRAMES = 24;
export const FRACTIONS = [0, 0.07, 0.25, 0.41, 0.5, 0.63, 0.8, 0.96, 1];

const STATE = ['a is_running', 'a is_valid', 'a get_loops_left', 'a get_total_elapsed_time'];
const slide = (tween: string, property = 'position:x', seconds = 0.21): Line => [
  0,
  tween,
  'tween_property',
  '$Body',
  property,
  100,
  seconds,
];

export const SCRIPTS: Record<string, { watch: string[]; lines: Line[] }> = {
  'steps hand on the time that they leave': {
    watch: ['Body position', 'Body modulate', ...STATE],
    lines: [
      slide('a', 'position:x', 0.11),
      [0, 'a', 'parallel'],
      [0, 'a', 'tween_property', '$Body', 'modulate', [2, 0, 0.5, 0], 0.06],
      [0, '.', 'set_delay', 0.03],
      [0, 'a', 'tween_interval', 0.004],
      [0, 'a', 'tween_callback', '&between'],
      [0, 'a', 'tween_method', '&method', [0, 0], [3, -4], 0.07],
      [0, '.', 'set_trans', 10],
    ],
  },
  'a relative change adds up over loops': {
    watch: ['Body position', 'Body rotation', ...STATE],
    lines: [
      [0, 'a', 'set_loops', 3],
      [0, 'a', 'set_parallel', true],
      [0, 'a', 'tween_property', '$Body', 'position', [10, -5], 0.09],
      [0, '.', 'as_relative'],
      [0, 'a', 'tween_property', '$Body', 'rotation', 1, 0.04],
      [0, '.', 'as_relative'],
      [0, '.', 'set_delay', 0.02],
      [0, 'a', 'chain'],
      [0, 'a', 'tween_callback', '&lap'],
    ],
  },
  'the start is read late, unless it is given': {
    watch: ['Body position', 'Body rotation'],
    lines: [
      [0, 'a', 'set_parallel', true],
      slide('a'),
      [0, '.', 'set_delay', 0.09],
      slide('a', 'position:y'),
      [0, '.', 'from_current'],
      slide('a', 'rotation'),
      [0, '.', 'from', 40],
      [0, 'Body', 'set', 'position', [20, 20]],
      [3, 'Body', 'set', 'position', [-50, -50]],
    ],
  },
  'integers, flags and text': {
    watch: ['Body z_index', 'Body visible', 'Sign text', 'Sign visible_characters'],
    lines: [
      [0, 'a', 'set_parallel', true],
      [0, 'a', 'tween_property', '$Body', 'z_index', -7, 0.31],
      [0, 'a', 'tween_property', '$Body', 'visible', false, 0.21],
      [0, 'Sign', 'set', 'text', 'ab'],
      [0, 'a', 'tween_property', '$Sign', 'text', 'Press any key', 0.26],
      [0, 'a', 'chain'],
      [0, 'a', 'tween_property', '$Sign', 'visible_characters', 5, 0.07],
    ],
  },
  'pause, stop, speed and custom steps': {
    watch: ['Body position:x', ...STATE],
    lines: [
      slide('a'),
      [2, 'a', 'pause'],
      [4, 'a', 'custom_step', 0.05],
      [6, 'a', 'play'],
      [8, 'a', 'stop'],
      [10, 'a', 'set_speed_scale', 2.5],
      [10, 'a', 'play'],
      [12, 'a', 'custom_step', 1],
      [12, 'a', 'custom_step', 1],
    ],
  },
  'a killed tween leaves its values': {
    watch: ['Body position:x', ...STATE],
    lines: [[0, 'a', 'set_loops', 0], slide('a', 'position:x', 0.11), [0, '.', 'from', 0], [16, 'a', 'kill']],
  },
  'a subtween starts again in each loop': {
    watch: ['Body position', ...STATE],
    lines: [
      slide('b', 'position:x', 0.055),
      [0, '.', 'as_relative'],
      [0, 'b', 'tween_callback', '&inner'],
      [0, 'a', 'set_loops', 2],
      [0, 'a', 'tween_subtween', '$b'],
      [0, '.', 'set_delay', 0.02],
      slide('a', 'position:y', 0.07),
    ],
  },
  'a paused tree, by pause mode': {
    watch: ['Body position', 'Body rotation'],
    lines: [
      slide('a'),
      slide('b', 'position:y'),
      [0, 'b', 'set_pause_mode', 1],
      slide('c', 'rotation'),
      [0, 'c', 'set_pause_mode', 2],
      [2, 'tree', 'set', 'paused', true],
      [5, 'Body', 'set', 'process_mode', 3],
      [8, 'tree', 'set', 'paused', false],
      [10, 'Body', 'set', 'process_mode', 4],
    ],
  },
  'the physics step comes first': {
    watch: [],
    lines: [
      [0, 'a', 'tween_callback', '&idle'],
      [0, 'b', 'set_process_mode', 0],
      [0, 'b', 'tween_callback', '&physics'],
    ],
  },
  'a freed target ends its tweener': {
    watch: STATE,
    lines: [
      [0, 'a', 'tween_property', '$Sign', 'rotation', 1, 5],
      [0, 'a', 'tween_callback', '&after'],
      [3, 'Sign', 'queue_free'],
    ],
  },
  'a freed node ends its tweens': {
    watch: ['Sign rotation', 'a is_valid'],
    lines: [
      [0, 'a', 'tween_property', '$Sign', 'rotation', 1, 0.31],
      [3, 'Body', 'queue_free'],
    ],
  },
};
