import { describe, expect, test } from 'vitest';
import { clientOf } from '../../../src/clients/index.ts';
import { diagnose } from '../../support/clients.ts';
import { AUTH, URL } from '../../support/scenario.ts';
import { freePort } from '../../support/studio.ts';
import { expectCause, expectWorking } from '../support/repair.ts';
import { CHOSEN, makeBench } from './bench.ts';

/** The config snippet that Studio shows for copying under the label "Cursor, others". */
const GENERIC_SNIPPET = { type: 'http', url: URL, headers: AUTH };

describe.each(CHOSEN)('$id', (client) => {
  const place = { cwd: 'work' };

  async function prepare() {
    const bench = await makeBench(client);
    bench.home.folder(place.cwd);
    return { ...bench, ask: () => bench.ask(place) };
  }

  async function succeed({ home }, ...args) {
    expect(await home.run(args, place)).toMatchObject({ exit: 0 });
  }

  async function expectRepair(bench, cause, ...flags) {
    await expectCause(bench, client.id, cause, place);
    await succeed(bench, 'doctor', '--client', client.id, '--fix', '--yes', ...flags);
    expect(await bench.ask()).toMatchObject({ connects: true });
  }

  test('it connects after setup, fails with a stale token and with an old port, and connects after each --fix', async () => {
    const bench = await prepare();
    await succeed(bench, 'setup', client.id, '--transport', 'http');
    await expectWorking(bench, client.id, place);
    await bench.studio.regenerateToken();
    await expectRepair(bench, 'client.token-stale', '--transport', 'http');
    await bench.studio.setPort(await freePort());
    await expectRepair(bench, 'client.port-mismatch', '--transport', 'http');
  });

  test('it connects over the bridge', async () => {
    const bench = await prepare();
    await succeed(bench, 'setup', client.id, '--transport', 'stdio');
    expect((await expectWorking(bench, client.id, place)).finding('client.ok').details.transport).toBe('stdio');
  });

  test.runIf(clientOf(client.id).connectionTest)(
    'doctor --deep hears that it connects, and then that it does not',
    async () => {
      const bench = await prepare();
      const heard = async () =>
        (await diagnose(bench.home, ['--deep', '--client', client.id], place)).json.findings.map(({ id }) => id);
      await succeed(bench, 'setup', client.id, '--transport', 'http');
      expect(await heard()).toContain('client.deep-ok');
      await bench.studio.regenerateToken();
      expect(await heard()).toContain('client.agrees');
    },
  );

  const { file, key = 'mcpServers', cause } = client.snippet;
  test(`Studio's generic snippet ${cause ? 'fails until --fix' : 'works, and raises no alarm'}`, async () => {
    const bench = await prepare();
    bench.layOut({ files: { [file]: { [key]: { narraleaf: GENERIC_SNIPPET } } } });
    await (cause ? expectRepair(bench, cause) : expectWorking(bench, client.id, place));
  });
});
