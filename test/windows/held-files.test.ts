import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { configure, httpEntry, KEEP_HTTP, OLD_TOKEN, userFile, withFindings } from '../support/clients.ts';
import { startStudio } from '../support/studio.ts';
import { BUILDS, makePc } from './support/pc.ts';
import { onWindows, WINE } from './support/wine.ts';

const SCANNER = onWindows(fileURLToPath(new URL('support/scanner.cjs', import.meta.url)));
const FIX = ['doctor', '--fix', '--yes', ...KEEP_HTTP];
const CONFIG = { folder: '.cursor', pattern: '^mcp.json$' };

/** Runs the CLI while a fake virus scanner, support/scanner.cjs, holds the matching files in `folder` open. */
async function runScanned(pc, args, { folder, ...scan }) {
  const job = { ...scan, folder: pc.named(folder), ...pc.command([...args, '--json']) };
  return JSON.parse(
    (await pc.start({ program: onWindows(WINE.nodeExe), args: [SCANNER, JSON.stringify(job)] })).stdout,
  );
}

async function pcWithOldToken() {
  const pc = makePc(BUILDS[0]);
  const studio = await startStudio(pc, { log: false });
  configure(pc, 'cursor', httpEntry('cursor', { url: studio.url, token: OLD_TOKEN }));
  return { pc, studio };
}

test.for([
  ['reading', false],
  ['replacing', true],
])('--fix waits for a config that is held against %s for six seconds', async ([, shared]) => {
  const { pc, studio } = await pcWithOldToken();
  expect(await runScanned(pc, FIX, { ...CONFIG, shared, ms: 6000 })).toMatchObject({ exit: 0, held: ['mcp.json'] });
  expect(pc.readJson(userFile(pc, 'cursor')).mcpServers.narraleaf).toEqual(httpEntry('cursor', studio));
});

test('a config that stays held is left unchecked, and the cause is named', async () => {
  const { pc } = await pcWithOldToken();
  const report = withFindings(await runScanned(pc, ['doctor'], CONFIG));
  expect(report.finding('client.config-unreadable')).toMatchObject({
    status: 'skipped',
    details: { cause: 'held' },
    summary: expect.stringContaining('ウイルス対策ソフト'),
  });
  expect(report.json.findings.filter(({ status }) => status === 'fail')).toEqual([]);
});

test.for(BUILDS)('setup %s gets the relay in place while a scanner holds each new file of it', async (build) => {
  const pc = makePc(build);
  await startStudio(pc, { log: false });
  const scan = { folder: '.narraleaf-doctor', pattern: String.raw`narraleaf\.(exe|cjs)$`, ms: 2000 };
  const { exit, held } = await runScanned(pc, ['setup', 'cursor'], scan);

  expect([exit, held]).toEqual([0, expect.arrayContaining([expect.stringContaining('trial')])]);
  expect(pc.readJson(userFile(pc, 'cursor')).mcpServers.narraleaf.args).toContain('relay');
  expect(fs.readdirSync(pc.at('.narraleaf-doctor/relay')).filter((name) => name.startsWith('.'))).toEqual([]);
});
