import { describe, expect, test } from 'vitest';
import { clientOf } from '../../src/clients/index.ts';
import { observeClient } from '../../src/clients/observe.ts';
import { createReader } from '../../src/clients/reading/reader.ts';
import { withWriteAndStartTimes } from '../../src/workflows/progress.ts';
import { APP_LOGS, appLogText } from '../support/app-logs.ts';
import { makeHost } from '../support/host.ts';
import { makeToolHost } from '../support/programs.ts';
import { ENGLISH } from '../support/system/windows-output.ts';

const HOUR_MS = 3_600_000;
const NOW = Date.parse('2026-12-01T09:15:00Z');
const CONFIG = 'Claude/claude_desktop_config.json';

/** Simulates a Windows PC or a Mac with fake system commands. Claude Desktop's config was modified `hours` ago. */
function machine(platform, hours = 1) {
  const tools = makeToolHost(platform);
  const disk = makeHost(platform);
  const appData = platform === 'win32' ? 'AppData/Roaming' : 'Library/Application Support';
  const config = disk.write(`${appData}/${CONFIG}`, {
    mcpServers: { narraleaf: { command: 'studio', args: ['--mcp-stdio'] } },
  });
  const { files } = disk.host;
  const info = (file) =>
    file === config ? { ...files.info(file), modified: new Date(NOW - hours * HOUR_MS) } : files.info(file);
  return {
    tool: tools.tool,
    log: (messages) =>
      disk.write(APP_LOGS['claude-desktop'].file({ platform }), appLogText('claude-desktop', messages, NOW)),
    async startOfDesktop(events = []) {
      const state = observeClient(
        createReader({ ...disk.host, files: { ...files, info } }),
        clientOf('claude-desktop'),
        { profileDir: disk.host.home, standardProfileDir: disk.host.home },
      );
      const { appStarts } = await withWriteAndStartTimes(
        { ...tools.host, now: disk.host.now },
        [state],
        { activity: { events } },
        true,
      );
      return appStarts?.get('claude-desktop');
    },
  };
}

describe('on Windows', () => {
  const DESKTOP = 'C:\\Program Files\\WindowsApps\\Claude_1.2_x64__pzs8sxrjxfjjc\\app\\claude.exe';
  const row = (ProcessId, ExecutablePath, CommandLine, hours) => ({
    ProcessId,
    ExecutablePath,
    CommandLine,
    CreationDate: `/Date(${NOW - hours * HOUR_MS})/`,
  });

  function pc(hours) {
    const made = machine('win32', hours);
    const rows = [
      row(1, DESKTOP, `"${DESKTOP}"`, 9),
      row(2, DESKTOP, `"${DESKTOP}" --type=renderer`, 3),
      row(3, 'C:\\Users\\a\\.local\\bin\\claude.exe', 'claude', 2),
      row(4, null, null, 1),
    ];
    const tasklist = made.tool('tasklist', {
      csv: ENGLISH.tasklist(...rows.map(({ ProcessId }) => ['claude.exe', ProcessId])),
    });
    const powershell = made.tool('powershell', { CreationDate: JSON.stringify(rows) });
    return { ...made, started: () => [...tasklist(), ...powershell()] };
  }

  test('Claude Desktop’s start is its main process’s, not a helper’s, Claude Code’s or another account’s', async () => {
    expect(await pc().startOfDesktop()).toBe(NOW - 9 * HOUR_MS);
  });

  test('no tool is started for an app that has connected, has started the bridge, or was set up long ago', async () => {
    const [connected, bridged, unused] = [pc(), pc(), pc(100)];
    bridged.log(APP_LOGS['claude-desktop'].connected);
    await connected.startOfDesktop([{ kind: 'connected', client: 'claude-ai', at: NOW }]);
    await bridged.startOfDesktop();
    await unused.startOfDesktop();
    expect([connected, bridged, unused].flatMap(({ started }) => started())).toEqual([]);
  });
});

test.skipIf(process.platform === 'win32').each([
  ['02:03', 123_000],
  ['1-02:00:03', 26 * HOUR_MS + 3000],
])('on macOS an elapsed time of %s dates the start, and another account’s app is left out', async (elapsed, ms) => {
  const { tool, startOfDesktop } = machine('darwin');
  const listed = [7, 8].map((pid) => `  ${pid} /Applications/Claude.app/Contents/MacOS/Claude\n`).join('');
  tool('ps', { 'comm=': listed, 'args=': listed, '-x -ww -o pid= -o etime=': `  7    ${elapsed}\n` });
  expect(await startOfDesktop()).toBe(NOW - ms);
});
