import { describe, expect, test } from 'vitest';
import { bearer, bridgeEntry, configure, diagnose, HTTP_CLIENTS, userFile } from '../support/clients.ts';
import { startStudio, writeProfile } from '../support/studio.ts';
import { BUILDS, installStudio, makePc, trustHome } from './support/pc.ts';
import { setRegistry } from './support/wine.ts';

const CLIENTS = [...HTTP_CLIENTS, 'claude-desktop'];
const GUID = '85ac1c97-0e30-5b5b-b5fb-8020312e111b';
const PACKAGE_COPY = 'AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json';

const crlf = (...lines) => `${lines.join('\r\n')}\r\n`;
const desktopEntry = (pc, file = userFile(pc, 'claude-desktop')) => pc.readJson(file).mcpServers.narraleaf;

describe.for(BUILDS)('setup %s', (build) => {
  test.for(['http', 'stdio'])('connects every client over %s, and undo takes it all back', async (transport) => {
    const pc = makePc(build);
    const studio = await startStudio(pc, { log: false });
    const executable = installStudio(pc);
    trustHome(pc);
    const before = pc.files();
    const setup = ['setup', ...CLIENTS, '--transport', transport, '--json'];

    const { exit, json, stdout } = await pc.run(setup);

    expect([exit, json.outcome, json.restart.length]).toEqual([0, 'changed', 8]);
    expect(stdout).not.toContain(studio.token);
    expect(desktopEntry(pc)).toEqual({ command: executable, args: ['--mcp-stdio'] });
    for (const client of HTTP_CLIENTS) {
      expect(pc.read(userFile(pc, client))).toContain(transport === 'http' ? studio.url : 'NarraLeaf Studio.exe');
    }
    const { findings } = (await diagnose(pc)).json;
    const transports = findings.filter(({ id }) => id === 'client.ok').map(({ details }) => details.transport);
    expect(transports.sort()).toEqual([...HTTP_CLIENTS.map(() => transport), 'stdio']);
    expect((await pc.run(setup)).json.outcome).toBe('unchanged');
    expect((await pc.run(['undo', '--yes'])).exit).toBe(0);
    expect(pc.files()).toEqual(before);
  });

  test("keeps Notepad's CRLF and every other byte", async () => {
    const pc = makePc(build);
    const { url, token } = await startStudio(pc, { log: false });
    const toml = crlf('# 私の設定', 'model = "o3"');
    const other = ['{', '  "mcpServers": {', '    "辞書": { "command": "jisho" }'];
    pc.write('.codex/config.toml', toml);
    pc.write('.cursor/mcp.json', crlf(...other, '  }', '}'));
    const before = pc.files();

    expect((await pc.run(['setup', 'codex', 'cursor', '--transport', 'http'])).exit).toBe(0);

    const { Authorization } = bearer(token);
    expect(pc.read('.codex/config.toml')).toBe(
      toml +
        crlf(
          '',
          '[mcp_servers.narraleaf]',
          `url = "${url}"`,
          `http_headers = { Authorization = "${Authorization}" }`,
          'tool_timeout_sec = 1260',
        ),
    );
    const entry = JSON.stringify({ type: 'http', url, headers: { Authorization } }, null, 2).replaceAll(
      '\n',
      '\r\n    ',
    );
    expect(pc.read('.cursor/mcp.json')).toBe(crlf(`${other.join('\r\n')},`, `    "narraleaf": ${entry}`, '  }', '}'));
    await pc.run(['undo', '--yes']);
    expect(pc.files()).toEqual(before);
  });

  test.for(['HKCU', 'HKLM'])('finds a Studio in a Japanese folder through %s, in code page 932', async (hive) => {
    const pc = makePc(build);
    writeProfile(pc);
    const executable = installStudio(pc, 'ソフト/表現');
    const setup = () => pc.run(['setup', 'claude-desktop', '--transport', 'stdio', '--json']);
    expect((await setup()).exit).toBe(1);

    await setRegistry(`${hive}\\Software\\${GUID}`, { InstallLocation: pc.named('ソフト/表現') });
    await setRegistry(`${hive}\\Software\\Microsoft\\Windows\\CurrentVersion\\Uninstall\\${GUID}`, {
      DisplayVersion: '1.6.1',
    });
    expect((await setup()).exit).toBe(0);
    expect(desktopEntry(pc).command).toBe(executable);
    expect((await diagnose(pc)).json.environment.studio).toBe('1.6.1');
  });

  test("takes Studio's place as a manual writes it, with a variable and yen signs", async () => {
    const pc = makePc(build);
    writeProfile(pc);
    const executable = installStudio(pc, '道具');
    await pc.run([
      'setup',
      'claude-desktop',
      '--transport',
      'stdio',
      '--studio',
      '%USERPROFILE%¥道具¥NarraLeaf Studio.exe',
    ]);
    expect(desktopEntry(pc).command).toBe(executable);
  });

  test("an entry in the file that Claude Desktop's MSIX package does not read is put into the one it reads", async () => {
    const pc = makePc(build);
    await startStudio(pc);
    const entry = bridgeEntry('claude-desktop', installStudio(pc));
    const unread = configure(pc, 'claude-desktop', entry);
    const unreadText = pc.read(unread);
    pc.write(PACKAGE_COPY, { preferences: { locale: 'ja-JP' } });

    const { failures, finding } = await diagnose(pc);
    expect(failures).toEqual(['client.entry-misplaced']);
    expect(finding('client.entry-misplaced').details.expectedFile).toBe(`~\\${PACKAGE_COPY.replaceAll('/', '\\')}`);

    expect((await pc.run(['doctor', '--fix', '--yes', '--transport', 'stdio'])).exit).toBe(0);
    expect(pc.readJson(PACKAGE_COPY)).toEqual({ preferences: { locale: 'ja-JP' }, mcpServers: { narraleaf: entry } });
    expect(pc.read(unread)).toBe(unreadText);
  });
});
