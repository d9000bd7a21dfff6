import { reach } from './reach.ts';

export const SCENE = '雨夜';
export const CHANGED_ROW = 1234;
export const rewrite = (row) => row.replace(/: .*(?= {2}⟦)/, ': 这一行改过了。');

const WAIT = /Call studio_wait with (\{.*?\})/;
const PART_LINE = /\n\[Part \d+ of \d+[^\n]*\]\s*$/;
const MORE = /Call studio_more with (\{.*?\})/;
const SAVED_BY_CLAUDE_CODE = /saved to:? ((?:\/|[A-Z]:\\).+?\.(?:txt|json))/;
const LINES_PER_READ = 400;

/**
 * The tool calls that the fake model makes: read a guide, change one row of a scene, and build the game. Like a real
 * model, it uses a truncated result if it cannot fetch the rest. So the saved scene shows whether any text was lost.
 */
export function* wholeJob(view) {
  const guide = (yield* readWhole(view, 'agent_guide', { chapter: 'workflow' }))();
  const recallScene = yield* readWhole(view, 'story_show', { scene: SCENE });

  const lines = recallScene().split('\n');
  const at = lines.indexOf('') + CHANGED_ROW;
  const source = lines.map((line, index) => (index === at ? rewrite(line) : line)).join('\n');
  const baseRevision = Number(/^# revision (\d+)/m.exec(source)?.[1]);
  const written = yield* finish(view, 'story_apply', { source, baseRevision });

  return { guide, written, built: yield* finish(view, 'build', { target: 'web' }) };
}

/** Calls a tool. For a slow call, `narraleaf relay` answers "Call studio_wait", so do that until the result comes. */
function* finish(view, name, args) {
  let result = yield* reach(view, name, args);
  while (WAIT.test(result)) result = yield* reach(view, 'studio_wait', JSON.parse(WAIT.exec(result)[1]));
  return result;
}

/**
 * Calls a tool and fetches every part of a long result. Returns a function that gives the joined text as the model sees
 * it at that moment. The text can shrink, since a client may shorten old results in its history.
 */
function* readWhole(view, name, args) {
  let result = yield* finish(view, name, args);
  const file = SAVED_BY_CLAUDE_CODE.exec(result)?.[1];
  if (file && view.tools.some(({ fullName }) => fullName === 'Read')) return yield* readSavedFile(view, file);

  const pieces = [];
  for (;;) {
    pieces.push(view.results.length - 1);
    const next = MORE.exec(PART_LINE.exec(result)?.[0] ?? '')?.[1];
    if (!next) return () => pieces.map((at) => view.results[at].replace(PART_LINE, '')).join('');
    result = yield* finish(view, 'studio_more', JSON.parse(next));
  }
}

/** Reads a file in pages with Claude Code's `Read` tool. Returns a function that joins them without line numbers. */
function* readSavedFile(view, file) {
  const linesIn = (text) => [...text.matchAll(/^ *\d+\t(.*)$/gm)].map(([, line]) => line);
  const pieces = [];
  for (let offset = 1; ; offset += LINES_PER_READ) {
    const result = yield ['Read', { file_path: file, offset, limit: LINES_PER_READ }];
    pieces.push(view.results.length - 1);
    if (linesIn(result).length < LINES_PER_READ) break;
  }
  return () => pieces.flatMap((at) => linesIn(view.results[at])).join('\n');
}
