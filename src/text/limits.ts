/** Text past one of these is cut, with a warning. */
export const TEXT_LIMITS = {
  /** The length of one node's text, with its tags, in UTF-16 code units. */
  length: 100_000,
  /** BBCode tags within tags, and fonts that fall back on fonts. */
  nesting: 100,
  /** Tables within tables. */
  tableNesting: 2,
  tableColumns: 100,
  /** A font size, in pixels. */
  fontSize: 4096,
} as const;
