/** The deepest value that `skipShallow` passes over. */
export const SHALLOW_LEVELS = 4;

/** V8's backtracking stack grows with each step of a match, so a match is shown no more than this at a time. */
const WINDOW = 65_536;
const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
/** It stops at a slash, which may open a comment. */
const BETWEEN = String.raw`[^"[\]{}/]*`;

let pattern: RegExp | undefined;

/**
 * Passes over whole strings and whole shallow values with one regular expression, which is quicker than a loop over
 * their characters. It may stop early, but never inside a string, a comment or a bracket that it opened.
 */
export function skipShallow(text: string, start: number): number {
  pattern ??= new RegExp(runOf(SHALLOW_LEVELS), 'y');
  pattern.lastIndex = 0;
  pattern.test(text.slice(start, start + WINDOW));
  return start + pattern.lastIndex;
}

/** No character can begin two of the alternatives, so a match that fails takes linear time too. */
function runOf(levels: number): string {
  const value = levels === 0 ? STRING : String.raw`(?:${STRING}|[[{]${runOf(levels - 1)}[\]}])`;
  return `${BETWEEN}(?:${value}${BETWEEN})*`;
}
