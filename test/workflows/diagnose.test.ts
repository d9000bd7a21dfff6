import { expect, test } from 'vitest';
import { KnownSecrets } from '../../src/model/secret.ts';
import { locateProfile } from '../../src/studio/profile.ts';
import { diagnose } from '../../src/workflows/diagnose.ts';
import { aboutTheEntry, configOf, httpEntry } from '../support/clients.ts';
import { makeHost } from '../support/host.ts';

test.each(['{"mcpServers":{"narral', ''])('a file caught in mid-write as %j is read again', async (half) => {
  const { host, write } = makeHost('linux');
  const file = write('.gemini/settings.json', half);
  const whole = configOf('gemini', { narraleaf: httpEntry('gemini', { url: 'http://127.0.0.1:1/mcp', token: 'a1' }) });
  const read = (path) => {
    const result = host.files.read(path);
    // Simulates Gemini CLI finishing its write just after `diagnose` has read the half-written file.
    if (path === file) write(file, whole);
    return result;
  };
  const racing = {
    ...host,
    env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    now: () => new Date(),
    secrets: new KnownSecrets(),
    files: { ...host.files, read },
  };
  const { findings } = await diagnose({ host: racing, profile: locateProfile(host) });
  expect(findings.map(({ id }) => id).filter(aboutTheEntry)).toEqual(['studio.not-found', 'client.unchecked']);
});
