import { expect, test } from 'vitest';
import { plainApps } from '../../src/messages/plain/apps.ts';
import { plainChanges } from '../../src/messages/plain/changes.ts';
import { plainStudio } from '../../src/messages/plain/studio.ts';
import { LANGUAGES } from '../../src/model/language.ts';
import { withoutCommands } from '../../src/report/plain/findings.ts';
import { JARGON } from '../support/novelist.ts';

test.each(LANGUAGES)('no plain text holds an id, a path, a command or the name of a connection: %s', (language) => {
  const texts = [plainStudio[language], plainApps[language]('Trae'), plainChanges[language]]
    .flatMap((catalog) => Object.values(catalog))
    .flatMap((words) => (typeof words === 'function' ? words('Trae') : words));
  expect(texts.join('\n').match(JARGON)).toBeNull();
});

test.each([
  'Run narraleaf doctor --fix',
  '確認するには：.\\narraleaf.exe folder PATH',
  '请运行 npx narraleaf-doctor setup cursor',
  'Then: "C:\\My Tools\\narraleaf.exe" port --set auto',
  'Then, in that folder: claude mcp remove narraleaf -s local',
])('a step that needs a terminal is dropped: %s', (line) => {
  expect(withoutCommands(`Switch "narraleaf" on\n${line}`)).toEqual(['Switch "narraleaf" on']);
});
