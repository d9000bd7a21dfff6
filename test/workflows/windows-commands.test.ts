import { describe, expect, test } from 'vitest';
import { readConfig } from '../../src/config-file/read.ts';
import { STRICT_JSON, TOML, YAML } from '../../src/model/syntax.ts';
import { setup } from '../../src/workflows/setup/index.ts';
import { httpEntry } from '../support/clients.ts';
import { makeSimulatedPc, SETTINGS } from '../support/simulated-pc.ts';

describe('an entry that is printed into a pipe on Windows is ASCII, so that no code page can garble it', () => {
  test.each([
    ['other', STRICT_JSON, (root) => root.mcpServers.narraleaf.command],
    ['cursor', STRICT_JSON, (root) => root.mcpServers.narraleaf.command],
    ['codex', TOML, (root) => root.mcp_servers.narraleaf.command],
    ['goose', YAML, (root) => root.extensions.narraleaf.cmd],
  ])('%s', async (client, syntax, commandIn) => {
    const pc = makeSimulatedPc({ account: '𠮷田 能登' });
    const studio = pc.write('ソフト\\NarraLeaf Studio.exe', '');
    const context = pc.context();
    const quiet = { ...context, terminal: { ...context.terminal, tell: () => {} } };

    const { text, json } = await setup(quiet, {
      clients: [client],
      scope: 'user',
      transport: 'stdio',
      studio,
      print: true,
    });

    expect(text).toMatch(/^[\n -~]+$/);
    expect(commandIn(readConfig(Buffer.from(text), syntax).value)).toBe(studio);
    expect(json.snippets[0].text).toContain('𠮷田 能登');
  });
});

test.each([
  [['claude.cmd', 'claude.ps1'], 'claude.cmd'],
  [['claude.exe'], 'claude'],
])("with %j on PATH, Claude Code's own command is given as %s", async (files, program) => {
  const pc = makeSimulatedPc({ env: { PATH: 'C:\\npm' } });
  for (const file of files) pc.write(`C:\\npm\\${file}`, '');
  const narraleaf = httpEntry('claude-code', { url: `http://127.0.0.1:${SETTINGS.port}/mcp`, token: SETTINGS.token });
  pc.write('.claude.json', { projects: { [pc.folder('novel').replaceAll('\\', '/')]: { mcpServers: { narraleaf } } } });

  const { remedy } = (await pc.diagnose(['claude-code'])).finding('client.local-scope');
  expect(remedy).toContain(`: ${program} mcp remove narraleaf -s local`);
});
