/** Sizes past which a program is refused before anything is read. */
export const LIMITS = {
  /** Declarations in one stack. */
  declarations: 50_000,
  /** Levels of nesting in one value. */
  depth: 100,
  /** Outputs in a row, of which each is made from the one before. */
  chain: 2_000,
} as const;
