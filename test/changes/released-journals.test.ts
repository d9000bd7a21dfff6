import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { copyState } from '../../src/platform/relay-copy.ts';
import { authorIn, filesHolding, filesIn, relayCopyIn } from '../support/author.ts';
import { hostIn, journalIn } from '../support/changes.ts';
import { makeHome } from '../support/home.ts';
import { freePort, writeProfile } from '../support/studio.ts';

/**
 * Recreates a Linux home as the CLI built at `commit` left it, after the commands in the fixture's `runs`. Never edit a
 * fixture to suit a later release.
 *
 * A fixture has placeholders for the paths of the home and Node.js, and only the size of the installed relay program.
 * The recreated files therefore differ from the originals, so their checksums in the undo records are recomputed.
 */
async function homeLeftBy(commit) {
  const fixture = JSON.parse(fs.readFileSync(new URL(`fixtures/home-${commit}.json`, import.meta.url), 'utf8'));
  const home = makeHome();
  const files = Object.entries(fixture.files).map(([name, { text, size, sha256 }]) => {
    const content = text?.replaceAll('@HOME@', home.dir).replaceAll('@NODE@', process.execPath) ?? ' '.repeat(size);
    return { name, content, sha256 };
  });
  const digests = new Map(
    files.map(({ sha256, content }) => [sha256, createHash('sha256').update(content).digest('hex')]),
  );
  for (const { name, content } of files)
    home.write(
      name,
      content.replaceAll(/[\da-f]{64}/g, (old) => digests.get(old) ?? old),
    );
  writeProfile(home, { port: await freePort(), token: fixture.token });
  return { ...fixture, home, author: authorIn(home) };
}

function contentsOf(home) {
  const files = filesIn(home.dir).filter((file) => !file.startsWith(home.profileDir));
  return Object.fromEntries(files.map((file) => [path.relative(home.dir, file), home.read(file)]));
}

describe.skipIf(process.platform !== 'linux')('what a released version wrote', () => {
  const RELEASES = [
    ['715e429', 1],
    ['28a8eee', 2],
  ];

  test.for(RELEASES)('undo takes back each run of %s, whose journal has format %i', async ([commit, format]) => {
    const { home, author, runs, original } = await homeLeftBy(commit);
    expect(home.readJson(path.join(journalIn(home), '000002.json')).version).toBe(format);
    for (const run of runs.toReversed()) expect((await author.undo()).json.outcome, `undo of ${run}`).toBe('changed');
    expect(contentsOf(home)).toEqual(original);
  });

  test.for(RELEASES.flatMap(([commit]) => [false, true].map((isArchived) => [commit, isArchived])))(
    'uninstall --yes removes all that %s set up (archived: %s)',
    async ([commit, isArchived]) => {
      const { home, author, token, original } = await homeLeftBy(commit);
      expect(filesHolding(home, token)).toContain('.codex/config.toml');
      if (isArchived) await author.makeManyRuns();
      expect((await author.uninstall()).exit).toBe(0);
      expect(contentsOf(home)).toEqual(original);
    },
  );

  test("the relay's copy of 28a8eee is known by its note, and stays under an entry that was edited", async () => {
    const { home, author } = await homeLeftBy('28a8eee');
    const { narraleaf } = home.readJson('.cursor/mcp.json').mcpServers;
    home.write('.cursor/mcp.json', { mcpServers: { narraleaf: { ...narraleaf, env: { A: 'mine' } } } });
    expect([(await author.undo()).exit, (await author.undo()).exit, (await author.uninstall()).exit]).toEqual([
      0, 1, 1,
    ]);
    expect(copyState(hostIn(home), relayCopyIn(home))).toMatch(/^(?:same|older)$/);
  });
});
