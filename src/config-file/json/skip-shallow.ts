/** The deepest nesting that `skipShallow` can skip in one match. */
export const SHALLOW_LEVELS = 4;

/** The most characters given to one regex match, because V8's backtracking stack grows with the match's length. */
const WINDOW = 65_536;
const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
/** Matches the text between strings and brackets. It excludes `/`, which may open a comment. */
const BETWEEN = String.raw`[^"[\]{}/]*`;

let pattern: RegExp | undefined;

/**
 * Passes over whole strings and whole shallow values with one regular expression, which is quicker than a loop over
 * their characters. It may stop early, but never inside a string, a comment or a bracket that it opened.
 */
export function skipShallow(text: string, start: number): number {
  pattern ??= new RegExp(shallowPattern(SHALLOW_LEVELS), 'y');
  pattern.lastIndex = 0;
  pattern.test(text.slice(start, start + WINDOW));
  return start + pattern.lastIndex;
}

/**
 * Builds the regex for values nested up to `levels` deep. Its alternatives start differently, so a failed match takes
 * linear time.
 */
function shallowPattern(levels: number): string {
  const value = levels === 0 ? STRING : String.raw`(?:${STRING}|[[{]${shallowPattern(levels - 1)}[\]}])`;
  return `${BETWEEN}(?:${value}${BETWEEN})*`;
}
