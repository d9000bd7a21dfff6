import { describe, expect, test } from 'vitest';
import { bridgeEntry, configure, diagnose, httpEntry, OLD_TOKEN } from '../support/clients.ts';
import { startStudio } from '../support/studio.ts';
import { BUILDS, connectClients, installStudio, makePc } from './support/pc.ts';
import { setRegistry } from './support/wine.ts';

const INTERNET_SETTINGS = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Internet Settings';

describe.for(BUILDS)('doctor %s', (build) => {
  test('passes a healthy PC in Japanese, changes nothing, and starts no PowerShell and no wmic', async () => {
    const pc = makePc(build);
    connectClients(pc, await startStudio(pc, { log: false }));
    const before = pc.files();

    const { exit, stdout, stderr, started } = await pc.run(['doctor']);

    expect([exit, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(/^narraleaf doctor \S+ \| Windows 10 x64 \| Node 22/);
    expect(stdout.match(/^ {2}\+ .*[ぁ-ん]/gm)).toHaveLength(1 + 8);
    expect(pc.files()).toEqual(before);
    // Lists the programs that the CLI ran. `started` also holds the CLI itself (first) and Windows' console hosts.
    const tools = started.slice(1).filter((line) => !line.includes('conhost.exe'));
    // Expect four registry queries: the machine policy and the user policy, for Claude Code and for Claude Desktop.
    const policies = Array(4).fill(/reg\.exe query .*Policies/);
    expect(tools).toEqual(
      [/netsh\.cmd.*dynamicport/, ...policies, /reg\.exe query .*Internet Settings/, /tasklist\.cmd/].map((each) =>
        expect.stringMatching(each),
      ),
    );
  });

  test('shows neither the account nor a token in any mode, however the home is spelled', async () => {
    const pc = makePc(build);
    const studio = await startStudio(pc, { projects: [{ name: '庭', path: pc.named('Documents/庭'), paused: true }] });
    const gone = pc.named('Desktop/NarraLeaf Studio.exe');
    configure(pc, 'cursor', httpEntry('cursor', { url: studio.url, token: OLD_TOKEN }));
    configure(pc, 'claude-desktop', bridgeEntry('claude-desktop', gone.toUpperCase().replaceAll('\\', '/')));
    configure(pc, 'codex', bridgeEntry('codex', gone.replace('C:\\users', 'D:\\控え')));

    for (const mode of ['--verbose', '--json', '--markdown']) {
      // pc.run already asserts that the output does not contain the Windows account's name.
      const { exit, stdout } = await pc.run(['doctor', mode]);
      expect(exit).toBe(1);
      expect(stdout).toContain('~/DESKTOP/NARRALEAF STUDIO.EXE');
      expect(stdout).toContain('client.token-stale');
      expect(stdout).not.toMatch(new RegExp(`${studio.token}|${OLD_TOKEN}`));
    }
  });

  test('piped JSON survives being read in code page 932, as Windows PowerShell reads it', async () => {
    const { stdout, json } = await makePc(build).run(['doctor', '--json']);
    expect(json.findings[0].summary).toMatch(/[ぁ-ん]/);
    expect(JSON.parse(new TextDecoder('shift_jis').decode(Buffer.from(stdout)))).toEqual(json);
  });

  test('follows %APPDATA% to a folder outside the profile', async () => {
    const pc = makePc(build);
    const moved = { ...pc, appData: pc.at('移動 先'), profileDir: pc.at('移動 先/NarraLeaf Studio') };
    configure(moved, 'vscode', httpEntry('vscode', await startStudio(moved)));

    expect((await diagnose(pc)).failures).toContain('studio.not-found');
    const { exit, finding } = await diagnose(pc, [], { env: { APPDATA: pc.named('移動 先') } });
    expect([exit, finding('client.ok').file]).toEqual([0, '~\\移動 先\\Code\\User\\mcp.json']);
    // A path typed in cmd as "C:\folder\" reaches the program as C:\folder", with a stray quote.
    const typed = await diagnose(pc, ['--user-data-dir', `${pc.named(moved.profileDir)}"`]);
    expect(typed.finding('studio.listening').status).toBe('ok');
  });

  test("finds that Windows' system proxy catches Codex alone, until 127.0.0.1 is exempt or the proxy is off", async () => {
    const pc = makePc(build);
    connectClients(pc, await startStudio(pc));
    const proxy = { ProxyEnable: 1, ProxyServer: '127.0.0.1:7890', ProxyOverride: 'localhost;127.*;<local>' };
    await setRegistry(INTERNET_SETTINGS, proxy);

    const { failures, finding } = await diagnose(pc);
    expect(failures).toEqual(['network.proxy']);
    expect(finding('network.proxy')).toMatchObject({
      clients: ['codex'],
      details: { source: 'system', proxy: '127.0.0.1:7890' },
    });
    expect((await diagnose(pc, [], { env: { No_Proxy: '127.0.0.1' } })).failures).toEqual([]);
    await setRegistry(INTERNET_SETTINGS, { ProxyEnable: 0 });
    expect((await diagnose(pc)).failures).toEqual([]);
  });

  test("knows Studio's profile by its short name and in another letter case", async () => {
    const pc = makePc(build);
    await startStudio(pc);
    const short = (await pc.type('for %f in (appdata) do @echo %~sf')).stdout.trim();
    expect(short).toContain('~');
    const profile = `${short}\\roaming\\narraleaf studio`;
    configure(pc, 'cursor', bridgeEntry('cursor', installStudio(pc), ['--mcp-stdio', '--user-data-dir', profile]));

    const { failures, finding } = await diagnose(pc);
    expect([failures, finding('bridge.user-data-dir').details]).toEqual([[], { problem: 'present' }]);
  });
});
