import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../scripts/root.js';
import { guidedMessages } from '../../src/messages/commands/guided.ts';
import { labels } from '../../src/messages/studio/labels.ts';
import { codeExplanations } from '../../src/messages/studio/refusal-codes.ts';

const read = (page: string) => fs.readFileSync(path.join(root, page), 'utf8');

// In the pages listed below, bold text is reserved for UI labels, so each bold phrase must be a real label.
test.for([
  ['docs/troubleshooting.md', 'en'],
  ['docs/troubleshooting.ja.md', 'ja'],
  ['docs/troubleshooting.zh.md', 'zh'],
  ['README.ja.md', 'ja'],
  ['README.zh.md', 'zh'],
] as const)('every bold label in %s is one that Studio or the guided path shows', ([page, language]) => {
  const shown = [
    ...Object.values(labels[language]),
    ...Object.values(guidedMessages[language].menu),
    guidedMessages[language].ready,
    guidedMessages[language].otherApp,
    ...Object.values(codeExplanations[language]((command) => command)).map(({ title }) => title),
  ];

  const quoted = [...read(page).matchAll(/\*\*(.+?)\*\*/g)].flatMap(([, bold]) => bold.split(' → '));

  expect(quoted.length).toBeGreaterThan(5);
  expect(quoted.filter((label) => !shown.includes(label))).toEqual([]);
});

test('the README links to every page under docs/', () => {
  const readme = read('README.md');

  const unlinked = fs.readdirSync(path.join(root, 'docs')).filter((page) => !readme.includes(`(docs/${page})`));

  expect(unlinked).toEqual([]);
});
