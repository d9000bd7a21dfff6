import { expect, test } from 'vitest';
import { detectIsolation, mayHaveOwnLoopback } from '../../src/platform/isolation.ts';
import { makeHost } from '../support/host.ts';
import { HANG, makeToolHost } from '../support/programs.ts';

test.for([
  [{ CODEX_SANDBOX_NETWORK_DISABLED: '1' }, { kind: 'sandbox' }],
  [{ CODEX_SANDBOX_NETWORK_DISABLED: '1', WSL_DISTRO_NAME: 'Ubuntu' }, { kind: 'sandbox' }],
  [{ REMOTE_CONTAINERS: 'true' }, { kind: 'container' }],
  [{ CODESPACES: 'true' }, { kind: 'container' }],
  [{ CODEX_SANDBOX: 'seatbelt' }, undefined],
  [{ CODEX_SANDBOX_NETWORK_DISABLED: '0', CODESPACES: 'false', REMOTE_CONTAINERS: '' }, undefined],
  [{}, undefined],
])('%o means %o, and /.dockerenv adds nothing', async ([env, expected]) => {
  const { host, write } = makeHost('linux', { env });
  write('/.dockerenv', '');
  const isolation = await detectIsolation(host);
  expect(isolation).toEqual(expected);
  expect(mayHaveOwnLoopback(isolation)).toBe(expected !== undefined);
});

test.for([
  ['says nat', 'nat\n', 'nat', true],
  ['says mirrored', 'mirrored\n', 'mirrored', false],
  ['says consomme', 'consomme\n', 'consomme', false],
  ['says virtioproxy', 'virtioproxy\n', 'virtioproxy', false],
  ['says a new word', 'bridged\n', 'bridged', true],
  ['prints its usage', 'Invalid command line argument\n', undefined, true],
  ['hangs', HANG, undefined, true],
  ['is missing', undefined, undefined, true],
])("WSL's networking is read when wslinfo %s", async ([, reply, networking, hides], { skip }) => {
  skip(process.platform === 'win32', 'a stand-in for a Unix tool needs a Unix system');
  const { host, tool } = makeToolHost('linux', { env: { WSL_DISTRO_NAME: 'Ubuntu' } });
  if (reply) tool('wslinfo', { '--networking-mode': reply });
  const isolation = await detectIsolation(host);
  expect(isolation).toEqual({ kind: 'wsl', networking });
  expect(mayHaveOwnLoopback(isolation)).toBe(hides);
});

test("WSL 1 shares Windows' network", async () => {
  const isolation = await detectIsolation({ ...makeHost('linux').host, release: '4.4.0-19041-Microsoft' });
  expect(isolation).toEqual({ kind: 'wsl', networking: 'wsl1' });
  expect(mayHaveOwnLoopback(isolation)).toBe(false);
});
