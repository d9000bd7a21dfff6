import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { configure, diagnose, homeWithStudio, HTTP_CLIENTS, httpEntry, OLD_TOKEN } from '../../support/clients.ts';
import { installStudio } from '../../support/studio.ts';

const TWIN = 'dotfiles/config';

async function linkedHome(client, entryFor) {
  const { home, studio } = await homeWithStudio({ log: false });
  const file = configure(home, client, undefined, entryFor ? { narraleaf: entryFor(studio) } : {});
  home.folder('dotfiles');
  fs.linkSync(file, home.at(TWIN));
  return { home, studio };
}

describe.each(HTTP_CLIENTS)('a hard-linked config of %s', (client) => {
  test('gets the bridge from setup, and never the token', async () => {
    const { home, studio } = await linkedHome(client);
    installStudio(home);
    const refused = await home.run(['setup', client, '--transport', 'http', '--json']);
    expect([refused.exit, refused.json.error.code]).toEqual([1, 'token-exposed']);
    expect((await home.run(['setup', client, '--json'])).json.outcome).toBe('changed');
    expect(home.read(TWIN)).toContain('--mcp-stdio');
    expect(home.read(TWIN)).not.toContain(studio.token);
  });

  test('is warned about when it holds the token', async () => {
    const { home } = await linkedHome(client, (studio) => httpEntry(client, studio));
    const { failures, finding } = await diagnose(home, ['--client', client]);
    expect(failures).toEqual([]);
    expect(finding('client.token-exposed')).toMatchObject({
      status: 'warn',
      details: { linked: true },
      summary: expect.stringContaining('hard link'),
    });
  });
});

test('--fix does not put the new token into a hard-linked config, even after another repair of it', async () => {
  const stale = () => httpEntry('codex', { url: 'http://127.0.0.1:1111/mcp', token: OLD_TOKEN });
  const { home, studio } = await linkedHome('codex', stale);
  installStudio(home);
  await home.run(['doctor', '--fix', '--yes', '--json']);
  expect(home.read(TWIN)).toContain('--mcp-stdio');
  expect(home.read(TWIN)).not.toContain(studio.token);
});
