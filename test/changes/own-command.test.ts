import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { commit, contextIn, entryOn, OURS, setEntry, targetsIn, undoIn } from '../support/changes.ts';
import { makeHome } from '../support/home.ts';
import { writeProgram } from '../support/programs.ts';

const REMOVE = 'delete config.projects[process.cwd()].mcpServers.narraleaf; config.userID = "first run";';

/**
 * Installs a fake `claude` that logs each call. While holding ~/.claude.json.lock, it runs the code in `change` on the
 * parsed ~/.claude.json, and writes the file back reformatted.
 */
function installClaude(home, change) {
  writeProgram(
    home.bin,
    'claude',
    `const fs = require('node:fs');
    const file = ${JSON.stringify(home.at('.claude.json'))};
    fs.mkdirSync(file + '.lock');
    const config = JSON.parse(fs.readFileSync(file, 'utf8'));
    const call = [process.argv.slice(2).join(' '), process.cwd(), Boolean(config.mcpServers?.narraleaf)];
    fs.appendFileSync(${JSON.stringify(path.join(home.root, 'calls'))}, JSON.stringify(call) + '\\n');
    console.log('child output'); console.error('child output');
    try { ${change}; fs.writeFileSync(file, JSON.stringify(config, null, 4)); } finally { fs.rmdirSync(file + '.lock'); }`,
  );
}

function localScope() {
  const home = makeHome();
  const { claude } = targetsIn(home);
  const [garden, kept] = [home.folder('garden'), home.folder('kept')];
  const local = { mcpServers: { narraleaf: entryOn(1111) } };
  const original = JSON.stringify({ projects: { [garden]: local, [kept]: local } });
  home.write(claude.file, original);
  const command = { program: 'claude', args: ['mcp', 'remove', 'narraleaf', '-s', 'local'], folder: garden };
  const removal = {
    kind: 'remove',
    target: { ...claude, scope: 'local' },
    path: ['projects', garden, ...OURS],
    command,
  };
  const repaired = {
    mcpServers: { narraleaf: entryOn(12_345) },
    projects: { [garden]: { mcpServers: {} }, [kept]: local },
  };
  return { home, file: claude.file, garden, kept, original, repaired, edits: [removal, setEntry(claude)] };
}

test('the user entry is written first, then the command runs in its folder, and undo restores every byte', async () => {
  const { home, file, garden, original, repaired, edits } = localScope();
  installClaude(home, REMOVE);
  const context = contextIn(home);

  expect((await commit(home, edits, { context })).outcome).toBe('changed');
  expect(home.readJson(path.join(home.root, 'calls'))).toEqual(['mcp remove narraleaf -s local', garden, true]);
  expect(home.readJson(file)).toEqual({ ...repaired, userID: 'first run' });
  expect(context.output()).toMatch(
    /`claude mcp remove narraleaf -s local` in ~.garden, and Claude Code then reformats/,
  );
  expect(context.output()).not.toContain('child output');
  await undoIn(home);
  expect(home.read(file)).toBe(original);
});

test.for([
  ['is not installed', () => {}],
  ['fails', ({ home }) => installClaude(home, 'throw new Error()')],
  ['succeeds without removing it', ({ home }) => installClaude(home, '')],
  ['has no folder to run in', ({ home, garden }) => (installClaude(home, REMOVE), fs.rmdirSync(garden))],
  [
    "removes another project's entry instead",
    ({ home, kept }) => installClaude(home, `delete config.projects[${JSON.stringify(kept)}].mcpServers.narraleaf`),
  ],
])('the file is edited directly when the client %s', async ([, arrange]) => {
  const scene = localScope();
  arrange(scene);
  expect((await commit(scene.home, scene.edits)).outcome).toBe('changed');
  expect(scene.home.readJson(scene.file)).toEqual(scene.repaired);
  await undoIn(scene.home);
  expect(scene.home.read(scene.file)).toBe(scene.original);
});

test('a server that is added while the command runs outlives the undo', async () => {
  const { home, file, original, edits } = localScope();
  installClaude(home, `${REMOVE} config.mcpServers.other = { command: 'x' }`);
  await commit(home, edits);
  await undoIn(home);
  expect(home.readJson(file)).toEqual({
    ...JSON.parse(original),
    userID: 'first run',
    mcpServers: { other: { command: 'x' } },
  });
});
