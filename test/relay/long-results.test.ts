import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toolText } from '../../src/relay/answer.ts';
import { createLongResults } from '../../src/relay/long-results.ts';
import { splitText } from '../../src/relay/split-text.ts';
import { makeHome } from '../support/home.ts';
import { chapterText } from '../support/stand-in/guide-text.js';
import { chineseRows, startStudio } from '../support/studio.ts';
import { callsOf, connectRelay } from './support.ts';

const OPENING = { scene: 'Opening' };
const ROWS = chineseRows(2000);

const anyLine = fc
  .tuple(
    fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.string(),
      fc.constantFrom('桜', '🌸', '"\\', '\r', '\ud83c', '\0', 'نص'),
    ),
    fc.nat(400),
  )
  .map(([text, times]) => text.repeat(times));
const anyText = fc.array(anyLine, { maxLength: 30, size: 'max' }).map((lines) => lines.join('\n'));
const limitFrom = (size, lines) =>
  fc.record(
    {
      characters: fc.integer({ min: size, max: 9000 }),
      bytes: fc.integer({ min: size, max: 9000 }),
      lines: fc.integer({ min: lines, max: 40 }),
    },
    { requiredKeys: [] },
  );

function expectWithin(text, { characters = Infinity, bytes = Infinity, lines = Infinity }) {
  const inJson = JSON.stringify(text).slice(1, -1);
  expect(inJson.length).toBeLessThanOrEqual(characters);
  expect(Buffer.byteLength(inJson)).toBeLessThanOrEqual(bytes);
  expect(text.replace(/\n$/, '').split('\n').length).toBeLessThanOrEqual(lines + 1);
}

function longResultsFor(resultText) {
  return createLongResults({ limits: { resultText }, readRules: () => ({ canFetchParts: () => true }) });
}

const { signal } = new AbortController();
const textOf = ({ result }) => result.content.at(-1).text;

test('for any script, line length and limit, the answers are each within the limit, and their parts joined are the text', () => {
  const property = fc.property(anyText, limitFrom(400, 6), (text, limit) => {
    const results = longResultsFor(limit);
    const answers = [textOf(results.fit(toolText(text), [], { tool: 'story_show', args: {} }))];
    for (let next; (next = /Call studio_more with (\{.*\})\]$/.exec(answers.at(-1)));) {
      answers.push(textOf(results.more(JSON.parse(next[1]), new AbortController().signal)));
    }
    for (const answer of answers) expectWithin(answer, { ...limit, lines: (limit.lines ?? Infinity) - 1 });
    expect(answers.map((each) => each.replace(/\n\[Part \d+ of [^\n]*$/, '')).join('')).toBe(text);
  });
  fc.assert(property, { seed: 23, numRuns: 120 });
});

test('a text is split at line ends unless a line is over the limit, and never inside a character', () => {
  const property = fc.property(
    anyText,
    limitFrom(6, 1).filter(({ characters = 999, bytes = 999 }) => characters + bytes > 200),
    (text, limit) => {
      const parts = splitText(text, limit);
      expect(parts.join('')).toBe(text);
      let at = 0;
      for (const [index, part] of parts.entries()) {
        expectWithin(part, limit);
        at += part.length;
        if (index === parts.length - 1 || part.endsWith('\n')) continue;
        expect(text.slice(at - 1, at + 1)).not.toMatch(/^[\u{10000}-\u{10FFFF}]$/u);
        const line = JSON.stringify(
          text.slice(text.lastIndexOf('\n', at - 1) + 1, text.indexOf('\n', at) + 1 || undefined),
        );
        expect(line.length - 2 > limit.characters || Buffer.byteLength(line) - 2 > limit.bytes).toBe(true);
      }
    },
  );
  fc.assert(property, { seed: 23, numRuns: 120 });
});

test('old texts are dropped to bound memory, and a document that was read in part still guards its write-back', () => {
  const results = longResultsFor({ characters: 500 });
  const show = (tool, index) => results.fit(toolText('row\n'.repeat(200)), [], { tool, args: { index } });
  const apply = { tool: 'story_apply', args: {}, isWrite: true };
  show('story_show', 0);
  for (let index = 1; index <= 32; index++) show('lint', index);

  expect(textOf(results.more({ id: 1 }, signal))).toContain('Make the call that gave it again');
  expect(textOf(results.more({ id: 2 }, signal))).toContain('[Part 2 of');
  expect(textOf(results.reasonToRefuse(apply))).toContain('make that story_show call again');
});

async function withScene(flags) {
  const home = makeHome();
  const studio = await startStudio(home);
  await studio.setScene('Opening', ROWS);
  await studio.setScene('Ending', ['The end.']);
  return { studio, ...(await connectRelay(home, flags)) };
}

test.each([
  ['an app that is not known', [], { characters: 8000, bytes: 12_000, lines: 2000 }, 22],
  ['Codex', ['--client=codex'], { bytes: 12_000 }, 22],
  ['Cline', ['--client=cline'], { characters: 8000 }, 16],
  ['opencode', ['--client=opencode'], { bytes: 51_200, lines: 2000 }, 5],
  ['Kimi Code', ['--client=kimi'], { characters: 50_000 }, 3],
])(
  '%s gets the guide and a Chinese scene of 2,000 rows whole, in few parts, and can write the scene back',
  async (_, flags, limit, maxParts) => {
    const { studio, call, readParts } = await withScene(flags);
    expect((await readParts('agent_guide', { chapter: 'workflow' })).text).toBe(chapterText('workflow'));

    const { answers, text } = await readParts('story_show', OPENING);
    for (const answer of answers) expectWithin(answer, limit);
    expect(answers.length).toBeLessThanOrEqual(maxParts);
    await call('story_apply', { source: `${text}\n終わり` });

    expect((await studio.scene('Opening')).rows).toEqual([...ROWS, '終わり']);
  },
);

test.each([
  ['story_apply', (source) => ({ source })],
  ['studio_write', (source) => ({ name: 'story_apply', arguments: { source } })],
])('%s does not write back a scene that was read in part, and says how to go on', async (tool, argumentsFor) => {
  const { studio, call, readParts } = await withScene([]);
  const source = (await call('story_show', OPENING)).text.replace(/\n.*$/, '');
  const count = Number(/\[Part 3 of (\d+)/.exec((await call('studio_more', { id: 1, part: 3 })).text)[1]);

  expect(await call(tool, argumentsFor(source))).toEqual({
    isError: true,
    text: expect.stringContaining(`Part 2 of ${count} is unread. Call studio_more with {"id": 1, "part": 2}`),
  });
  expect((await call('ui_apply', { source: 'surface Title' })).text).toBe('ui_apply is done.');
  expect(await callsOf(studio, 'story_apply')).toEqual([]);

  await readParts('studio_more', {});
  expect((await call(tool, argumentsFor('#scene Ending\nFin.'))).isError).toBe(false);
});

test('the statement that a write is for another document holds for one write, and a fresh reading replaces the old one', async () => {
  const { studio, call, readParts } = await withScene([]);
  const ending = { source: '#scene Ending\nFin.' };
  await call('story_show', OPENING);
  await call('studio_more', { id: 1, anotherDocument: true });

  expect((await call('story_apply', { ...ending, dryRun: true })).isError).toBe(false);
  expect((await call('story_apply', ending)).isError).toBe(false);
  expect((await call('story_apply', { source: '#scene Opening\nOne row.' })).isError).toBe(true);
  expect([(await studio.scene('Ending')).rows, (await studio.scene('Opening')).rows]).toEqual([['Fin.'], ROWS]);

  await readParts('story_show', OPENING);
  expect((await call('story_apply', ending)).isError).toBe(false);
});

test('a scene that comes through studio_wait is in parts too, and guarded', async () => {
  const { studio, call, collect } = await withScene(['--wait-limit=1']);
  await studio.hold('story_show');
  await call('story_show', OPENING);
  await studio.release('story_show');

  expect((await collect()).text).toMatch(/Call studio_more with \{"id": 1, "part": 2\}\]$/);
  expect((await call('story_apply', { source: '#scene Opening' })).isError).toBe(true);
});

test('a source that still holds the lines which close the parts is not written into the story', async () => {
  const { studio, call, readParts } = await withScene([]);
  const { answers } = await readParts('story_show', OPENING);

  expect(await call('story_apply', { source: answers.join('\n') })).toEqual({
    isError: true,
    text: expect.stringContaining('Take those lines out'),
  });
  expect((await studio.scene('Opening')).rows).toEqual(ROWS);
});

test.each([{ id: 9 }, { id: 1, part: 0 }, { id: 1, part: 99 }, { id: 1, part: 'next' }])(
  'studio_more with %j is an error that says what to do',
  async (args) => {
    const results = longResultsFor({ characters: 500 });
    results.fit(toolText('row\n'.repeat(200)), []);
    expect(results.more(args, signal).result).toMatchObject({
      isError: true,
      content: [{ text: expect.stringMatching(/again|has parts 1 to/) }],
    });
  },
);

test.each([
  ["over Claude Desktop's limit", 'claude-desktop', 1280, ['text', 'text']],
  ['over what Studio can pass on', 'claude-code', 4096, ['text']],
])('an image %s gets the advice to ask for a smaller one, which then arrives', async (_, id, maxSize, types) => {
  const { client } = await withScene([`--client=${id}`]);
  const screenshot = async (size) =>
    (await client.callTool({ name: 'playtest_screenshot', arguments: { maxSize: size } })).content;

  const content = await screenshot(maxSize);
  expect(content.map(({ type }) => type)).toEqual(types);
  expect(content.at(-1).text).toContain('a smaller "maxSize", such as 640');
  expect((await screenshot(640))[0].type).toBe('image');
});

test('those lines are refused by a relay that has split nothing yet, as when a conversation is resumed', () => {
  const source = textOf(longResultsFor({ characters: 500 }).fit(toolText('row\n'.repeat(200)), []));
  const refusal = longResultsFor({}).reasonToRefuse({ tool: 'story_apply', args: { source }, isWrite: true });
  expect(textOf(refusal)).toContain('Take those lines out');
});

test.each([
  ['reads on in the same document', (results) => results.more({ id: 1 }, signal)],
  [
    'makes that write with another tool',
    (results) => results.reasonToRefuse({ tool: 'ui_apply', args: {}, isWrite: true }),
  ],
])('the statement that a write is for another document lapses when the model %s', (_, goOn) => {
  const results = longResultsFor({ characters: 500 });
  results.fit(toolText('row\n'.repeat(200)), [], { tool: 'story_show', args: OPENING });
  results.more({ id: 1, anotherDocument: true }, signal);
  goOn(results);
  expect(textOf(results.reasonToRefuse({ tool: 'story_apply', args: {}, isWrite: true }))).toContain('was not sent');
});
