import { expect, test } from 'vitest';
import { withSharedLines } from '../../src/report/doctor/shared-lines.ts';
import { makeView } from '../support/view.ts';

test.each([
  ['en', 'The token in FILE is old', "The token in each app's settings file is old"],
  ['ja', 'FILE のトークンが違います', '各アプリの設定ファイルのトークンが違います'],
  ['zh', '无法读取 FILE 中的令牌', '无法读取各应用的配置文件中的令牌'],
])('the words that stand for several files are spaced as the language is: %s', (language, summary, joined) => {
  const findings = ['codex', 'cursor'].map((client) => {
    const file = `~/.${client}/config`;
    return {
      id: 'client.token-stale',
      status: 'fail',
      clients: [client],
      file,
      summary: summary.replace('FILE', file),
    };
  });
  expect(withSharedLines(makeView({ language }), findings, '')).toMatchObject([{ summary: joined }]);
});
