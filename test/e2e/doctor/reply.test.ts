import { expect, test } from 'vitest';
import { plainApps } from '../../../src/messages/plain/apps.ts';
import { plainSteps } from '../../../src/messages/plain/steps.ts';
import { labels } from '../../../src/messages/studio/labels.ts';
import { replyMessages } from '../../../src/messages/support/reply.ts';
import { configure, homeWithStudio, httpEntry, OLD_TOKEN } from '../../support/clients.ts';
import { JARGON } from '../../support/novelist.ts';

/**
 * Makes a `doctor --markdown` report that claims the given `install` method, such as "executable". Also returns
 * `replyTo(report)`, which runs `doctor --from` and returns the support reply that it drafts.
 */
async function reportIn(language, install) {
  const { home, studio } = await homeWithStudio({ allowWrites: false });
  configure(home, 'cursor', httpEntry('cursor', { ...studio, token: OLD_TOKEN }));
  const { stdout } = await home.run(['doctor', '--markdown', '--lang', language]);
  const replyTo = async (input) =>
    (await home.run(['doctor', '--from', '-', '--lang', 'en'], { input })).stdout.split(
      replyMessages.en.heading(language),
    )[1];
  return { report: stdout.replace(/install=\w+/, `install=${install}`), replyTo };
}

test.each(['ja', 'zh'])('an author who uses the executable gets menu steps in their language: %s', async (language) => {
  const { report, replyTo } = await reportIn(language, 'executable');
  const reply = await replyTo(report);
  const { repair, pickApp } = plainSteps[language];
  for (const part of [plainApps[language]('Cursor').stale[0], repair, pickApp('Cursor'), labels[language].allowWrites])
    expect(reply).toContain(part);
  expect(reply.match(JARGON)).toBeNull();
});

test('an author who uses npm gets the command, and a cut report gets no advice', async () => {
  const { report, replyTo } = await reportIn('ja', 'npm');
  expect(await replyTo(report)).toMatch(/setup cursor を実行/);
  expect((await replyTo(report.slice(0, report.lastIndexOf('; end')))).trim()).toBe(replyMessages.ja.sendAgain);
});
