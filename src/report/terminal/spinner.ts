import type { TerminalFeatures } from '../style.ts';

const FRAME_MS = 100;
const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const ASCII_FRAMES = '|/-\\';

/** A one-line progress spinner on stderr. It redraws with carriage returns, so it needs no ANSI escape codes. */
interface Spinner {
  readonly during: <Value>(label: () => string, afterMs: number, work: () => Promise<Value>) => Promise<Value>;
  /** Shows the spinner during synchronous `work`. No timer can fire then, so `work` calls `nextFrame` to animate it. */
  readonly duringSync: (label: string, work: (nextFrame: () => void) => void) => void;
  readonly erase: () => void;
}

export function createSpinner({ redraw, unicode }: TerminalFeatures): Spinner {
  const frames = unicode ? FRAMES : ASCII_FRAMES;
  const waits: (() => string)[] = [];
  let drawnWidth = 0;

  const erase = (): void => {
    if (drawnWidth > 0) process.stderr.write(`\r${' '.repeat(drawnWidth)}\r`);
    drawnWidth = 0;
  };
  const draw = (tick: number, text: string): void => {
    // The text is cut to the terminal's width, since a carriage return cannot redraw a line that has wrapped.
    const line = cutToWidth(`${frames.charAt(tick % frames.length)} ${text}`, (process.stderr.columns || 80) - 1);
    process.stderr.write(`\r${line}${' '.repeat(Math.max(0, drawnWidth - maxWidthOf(line)))}`);
    drawnWidth = Math.max(drawnWidth, maxWidthOf(line));
  };

  return {
    erase,
    duringSync(label, work) {
      let tick = 0;
      work(() => {
        if (redraw) draw(++tick, label);
      });
      erase();
    },
    async during(label, afterMs, work) {
      if (!redraw) return work();
      waits.push(label);
      let tick = 0;
      const timer = setInterval(() => {
        const text = ++tick * FRAME_MS >= afterMs && waits.at(-1) === label ? label() : '';
        if (text) draw(tick, text);
      }, FRAME_MS);
      try {
        return await work();
      } finally {
        clearInterval(timer);
        waits.splice(waits.indexOf(label), 1);
        erase();
      }
    },
  };
}

function cutToWidth(text: string, columns: number): string {
  let line = '';
  for (const character of text) {
    if (maxWidthOf(line + character) > columns) break;
    line += character;
  }
  return line;
}

/** An upper bound on a text's width in terminal columns, counting every non-ASCII character as at least two. */
function maxWidthOf(text: string): number {
  return text.length + (text.match(/[^ -~]/g)?.length ?? 0);
}
