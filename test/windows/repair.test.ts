import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { changeMessages } from '../../src/messages/changes/changes.ts';
import { guidedMessages } from '../../src/messages/commands/guided.ts';
import { configure, diagnose, httpEntry, OLD_TOKEN, userFile } from '../support/clients.ts';
import { KEYS } from '../support/pty.ts';
import { startStudio } from '../support/studio.ts';
import { JAPANESE } from '../support/system/windows-output.ts';
import { BUILDS, installStudio, makePc } from './support/pc.ts';
import { onWindows, WINE } from './support/wine.ts';

const FIX = ['doctor', '--fix', '--yes', '--json'];
const support = (name) => onWindows(fileURLToPath(new URL(`support/${name}`, import.meta.url)));

/** Creates a test PC whose Cursor config has an outdated token. `right` is that config's text once repaired. */
async function withOldToken(build) {
  const pc = makePc(build);
  const studio = await startStudio(pc, { log: false });
  const file = configure(pc, 'cursor', httpEntry('cursor', { url: studio.url, token: OLD_TOKEN }));
  return { pc, file, right: pc.read(file).replace(OLD_TOKEN, studio.token) };
}

describe.for(BUILDS)('doctor --fix %s', (build) => {
  test("repairs what Windows' editors leave, in one run, and undo brings back every byte", async () => {
    const pc = makePc(build);
    const { url, token } = await startStudio(pc, { log: false });
    const executable = installStudio(pc);
    const toml = `[mcp_servers.narraleaf]\r\nurl = "${url}"\r\nhttp_headers = { Authorization = "Bearer ${OLD_TOKEN}" }\r\n`;
    const desktop = (command) => `{"mcpServers": {"narraleaf": {"command": "${command}", "args": ["--mcp-stdio"]}}}`;
    const escaped = desktop(executable.replaceAll('\\', '\\\\'));
    pc.write('.codex/config.toml', Buffer.from(`\ufeff${toml}`, 'utf16le'));
    pc.write(userFile(pc, 'claude-desktop'), JAPANESE.lines(escaped));
    pc.write('.cursor/mcp.json', `${desktop(executable)}\r\n`);
    const before = pc.files();

    expect((await diagnose(pc)).failures).toEqual(Array(3).fill('client.config-unreadable'));
    expect(await pc.run([...FIX, '--transport', 'http'])).toMatchObject({ exit: 0, json: { outcome: 'changed' } });

    expect(pc.read('.codex/config.toml')).toBe(`${toml.replace(OLD_TOKEN, token)}tool_timeout_sec = 1260\r\n`);
    expect(pc.read(userFile(pc, 'claude-desktop'))).toBe(`${escaped}\r\n`);
    expect(pc.read('.cursor/mcp.json')).toBe(`${escaped}\r\n`);
    expect((await pc.run(['undo', '--yes'])).exit).toBe(0);
    expect(pc.files()).toEqual(before);
  });

  test("removes Claude Code's local entries under every spelling of a folder, by claude.cmd where it can", async () => {
    const pc = makePc(build);
    const entry = httpEntry('claude-code', await startStudio(pc));
    const folder = pc.named(pc.folder('小説 & 詩/庭 (下書き)'));
    const key = folder.replaceAll('\\', '/');
    const keys = [key, key.replace('C:', 'c:'), folder];
    const projects = (servers) =>
      Object.fromEntries(
        keys.map((each, id) => [each, { id, mcpServers: { ...servers, 辞書: { command: 'jisho' } } }]),
      );
    pc.write('.claude.json', { projects: projects({ narraleaf: entry }) });
    pc.write(`${pc.bin}/claude`, '#!/bin/sh\n');
    pc.write(`${pc.bin}/claude.cmd`, `@"${onWindows(WINE.nodeExe)}" "${support('claude.cjs')}" %*\r\n`);
    expect((await diagnose(pc)).failures).toEqual(['client.local-scope']);

    expect((await pc.run(FIX)).exit).toBe(0);

    expect(pc.readJson('.claude.json')).toEqual({ projects: projects({}), mcpServers: { narraleaf: entry } });
    const runs = keys.slice(0, 2).map((each) => `${each}> mcp remove narraleaf -s local\n`);
    expect(pc.read('AppData/Local/Temp/claude.log')).toBe(runs.join(''));
    expect((await pc.run(['undo', '--yes'])).exit).toBe(0);
    expect(pc.readJson('.claude.json')).toEqual({ projects: projects({ narraleaf: entry }) });
  });

  test('leaves a file that another program keeps open as it was, and repairs it once that lets go', async () => {
    const { pc, file, right } = await withOldToken(build);
    const before = pc.files();
    const hold =
      'fs.openSync(process.argv[1]); fs.writeFileSync("held", ""); setInterval(() => fs.existsSync("held") || process.exit(), 50)';
    const holder = pc.start({ program: onWindows(WINE.nodeExe), args: ['-e', hold, pc.named(file)] });
    await expect.poll(() => fs.existsSync(pc.at('held')), { timeout: 30_000 }).toBe(true);

    const { exit, json } = await pc.run(FIX);
    fs.rmSync(pc.at('held'));
    await holder;

    expect([exit, json.outcome, json.changes[0].error.code]).toEqual([1, 'failed', 'locked']);
    expect(pc.files()).toEqual(before);
    expect((await pc.run(FIX)).exit).toBe(0);
    expect(pc.read(file)).toBe(right);
  });

  test("started with no arguments in Windows' console, it leads to a repair with the arrow keys and Enter", async () => {
    const { pc, file } = await withOldToken(build);
    // cmd sets PROMPT. Unsetting it imitates a double click on the program, which starts it without a shell.
    const terminal = pc.open([], { env: { PROMPT: undefined } });
    const { whatNext, menu } = guidedMessages.ja;
    async function choose(question, label, ...keys) {
      await terminal.waitFor(question);
      for (const key of keys) terminal.send(key);
      await terminal.waitFor(new RegExp(`>\\s*${label}`));
      terminal.send(KEYS.enter);
    }
    await choose(changeMessages.ja.confirm, 'はい');
    await terminal.waitFor('Esc');
    // Skip the step with the `s` key instead of Esc, because Wine's console swallows a lone Esc.
    terminal.send('s');
    // Pressing Up on the menu's first item wraps round to the last item, Quit.
    await choose(whatNext, menu.quit, KEYS.up);
    expect(await terminal.exit).toBe(0);
    expect(pc.readJson(file).mcpServers.narraleaf.args).toContain('--client=cursor');
    expect(terminal.text()).not.toMatch(/能登|[✔✖❯]|^ *→/m);
  });

  test.for([
    ["the executable's folder", 'Downloads/診断 ツール (1)'],
    ['another folder', 'Documents/私の 小説'],
  ])('the commands that it suggests in %s work when typed into cmd', async ([, cwd]) => {
    const { pc, file, right } = await withOldToken(build);
    pc.folder(cwd);
    const before = pc.read(file);

    const [, fix] = /`(.+ doctor --fix)`/.exec((await pc.run(['doctor'], { cwd })).stdout);
    const { exit, stdout } = await pc.type(`${fix} --yes`, { cwd });
    expect([exit, pc.read(file)]).toEqual([0, right]);
    await pc.type(`${/元に戻すには：(.+)/.exec(stdout)[1]} --yes`, { cwd });
    expect(pc.read(file)).toBe(before);
  });
});
