/** Godot's enums for text, with its numbers, since scenes and tracks hold those. */

export const Alignment = { BEGIN: 0, CENTER: 1, END: 2, FILL: 3 } as const;

export const Autowrap = { OFF: 0, ARBITRARY: 1, WORD: 2, WORD_SMART: 3 } as const;

/** The flags of `autowrap_trim_flags`. */
export const TrimSpaces = { START: 64, END: 128, DEFAULT: 192 } as const;

export const Overrun = {
  NO_TRIMMING: 0,
  CHARACTERS: 1,
  WORDS: 2,
  ELLIPSIS: 3,
  WORD_ELLIPSIS: 4,
  FORCED_ELLIPSIS: 5,
  FORCED_WORD_ELLIPSIS: 6,
} as const;

/** The flags of `justification_flags`. */
export const Justification = {
  WORD_BOUND: 2,
  TRIM_EDGE_SPACES: 4,
  AFTER_LAST_TAB: 8,
  SKIP_LAST_LINE: 32,
  SKIP_LAST_VISIBLE_LINE: 64,
  KEEP_SINGLE_LINE: 128,
  DEFAULT: 163,
} as const;

export const TextDirection = { AUTO: 0, LEFT_TO_RIGHT: 1, RIGHT_TO_LEFT: 2, INHERITED: 3 } as const;

/** The values of `visible_characters_behavior`. */
export const Reveal = {
  CHARACTERS_BEFORE_SHAPING: 0,
  CHARACTERS_AFTER_SHAPING: 1,
  GLYPHS_AUTO: 2,
  GLYPHS_FROM_LEFT: 3,
  GLYPHS_FROM_RIGHT: 4,
} as const;

export const Antialiasing = { NONE: 0, GRAY: 1 } as const;

export const Hinting = { NONE: 0, LIGHT: 1 } as const;

/** `UNLESS_PIXEL_FONT` is only an import option, which stands for `DISABLED` or `AUTO`. */
export const Subpixel = { DISABLED: 0, AUTO: 1, HALF: 2, QUARTER: 3, UNLESS_PIXEL_FONT: 4 } as const;

/** How a bitmap font follows the font size. */
export const ScaleMode = { DISABLED: 0, WHOLE: 1, ENABLED: 2 } as const;
