/** Discord allows 2,000 characters in a message. We leave one of them for the newline at the end of a copied report. */
const MAX_MESSAGE_LENGTH = 1999;

const FENCE = '```';

export function codeBlock(text: string): string {
  // Triple backticks in `text` are replaced, since chat apps end a code block at them even inside a longer fence.
  return [`${FENCE}text`, text.replaceAll(FENCE, "'''"), FENCE].join('\n');
}

/** Shortens a report to fit one chat message, cutting as little as possible. `draw(n)` renders it with `n` cuts. */
export function fitOneMessage(cuts: number, draw: (count: number) => string): string {
  const whole = draw(0);
  if (whole.length <= MAX_MESSAGE_LENGTH) return whole;
  let [tooFew, enough] = [0, cuts];
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (draw(middle).length <= MAX_MESSAGE_LENGTH) enough = middle;
    else tooFew = middle;
  }
  return draw(enough);
}
