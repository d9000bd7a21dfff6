import { describe, expect, test } from 'vitest';
import { httpEntry, OLD_TOKEN } from '../support/clients.ts';
import { makeSimulatedPc, SETTINGS, SETTINGS_FILE } from '../support/simulated-pc.ts';

const inPackage = (file) => file.replace(/^AppData/, 'AppData\\Local\\Packages\\Claude_pzs8sxrjxfjjc\\LocalCache');
const copiesIn = ({ json }) => json.findings.filter(({ id }) => id.endsWith('.package-copy'));

describe("a copy of Studio's settings in Claude Desktop's package", () => {
  test.each([
    [{ token: OLD_TOKEN }, ['token']],
    [{ port: 23_457, enabled: true }, ['enabled', 'port']],
    [{ allowWrites: true }, ['allowWrites']],
  ])('gets a warning when it has %j', async (changed, keys) => {
    const pc = makeSimulatedPc();
    pc.write(inPackage(SETTINGS_FILE), { ...SETTINGS, ...changed });
    const report = await pc.diagnose();
    expect(copiesIn(report)).toMatchObject([
      { status: 'warn', file: `~\\${inPackage(SETTINGS_FILE)}`, details: { keys } },
    ]);
    expect(JSON.stringify(report.json)).not.toContain(OLD_TOKEN);
  });

  test('gets a warning when it is the only one', async () => {
    const pc = makeSimulatedPc({ env: { APPDATA: 'D:\\Roaming' } });
    pc.write(inPackage(SETTINGS_FILE), SETTINGS);
    expect(copiesIn(await pc.diagnose())).toMatchObject([{ status: 'warn', details: { keys: [] } }]);
  });

  test('is not mentioned when only its layout and url differ', async () => {
    const pc = makeSimulatedPc();
    pc.write(inPackage(SETTINGS_FILE), JSON.stringify({ url: 'http://127.0.0.1:23456/mcp', ...SETTINGS }));
    expect(copiesIn(await pc.diagnose())).toEqual([]);
  });
});

describe("another app's config in Claude Desktop's package", () => {
  const FILE = 'AppData\\Roaming\\Code\\User\\mcp.json';
  const config = (token) => ({
    servers: { narraleaf: httpEntry('vscode', { url: 'http://127.0.0.1:23456/mcp', token }) },
  });
  const WARNING = { status: 'warn', clients: ['vscode'], details: { copy: `~\\${inPackage(FILE)}` } };

  test.each([
    ['has no entry', { servers: {} }, [WARNING]],
    ['has an old token', config(OLD_TOKEN), [WARNING]],
    ['has been set up since', JSON.stringify(config(SETTINGS.token)), []],
  ])('is judged by the real file, which %s', async (_, real, expected) => {
    const pc = makeSimulatedPc();
    pc.write(inPackage(FILE), config(SETTINGS.token));
    pc.write(FILE, real);
    expect(copiesIn(await pc.diagnose(['vscode']))).toMatchObject(expected);
  });

  test('gets a warning inside the package too, where the copy appears at the usual path', async () => {
    const pc = makeSimulatedPc();
    const copy = pc.write(inPackage(FILE), config(SETTINGS.token));
    const usual = pc.write(FILE, {});
    const { read, info } = pc.host.files;
    const redirected = (path) => (path === usual ? copy : path);
    Object.assign(pc.host.files, { read: (path) => read(redirected(path)), info: (path) => info(redirected(path)) });
    expect(copiesIn(await pc.diagnose(['vscode']))).toMatchObject([WARNING]);
  });

  test('is not mentioned when it has no entry of ours', async () => {
    const pc = makeSimulatedPc();
    pc.write(inPackage(FILE), { servers: { other: { command: 'other' } } });
    expect(copiesIn(await pc.diagnose(['vscode']))).toEqual([]);
  });
});
