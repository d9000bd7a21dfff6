import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { withScratch } from '../../src/platform/processes/scratch.ts';
import { authorIn, filesHolding, filesIn, relayCopyIn } from '../support/author.ts';
import { journalIn, problemsOf } from '../support/changes.ts';
import { configure, httpEntry, OLD_TOKEN, userFile } from '../support/clients.ts';
import { makeHome } from '../support/home.ts';
import { installStudioWithSkill, readSkill, SKILL, writeSkill } from '../support/skill.ts';
import { freePort, writeProfile } from '../support/studio.ts';

const noLinks = process.platform === 'win32';
const CURSOR = '.cursor/mcp.json';
const SKILL_FILE = '.claude/skills/narraleaf-make-game/SKILL.md';
const DOCS_SERVER = { url: 'https://docs.example.org/mcp', headers: { 'X-Key': 'the-key-of-another-server' } };
const HTTP = { transport: 'http' };
const RELAY = { transport: 'relay' };

async function start() {
  const home = makeHome();
  const studio = writeProfile(home, { port: await freePort() });
  installStudioWithSkill(home);
  const bundled = path.dirname(filesIn(home.dir).find((file) => file.endsWith('SKILL.md')));
  const updateSkill = (files) => writeSkill(home, path.dirname(bundled), files);
  return { home, studio, updateSkill, author: authorIn(home) };
}

function editEntry(home, fields) {
  const { mcpServers } = home.readJson(CURSOR);
  return home.read(home.write(CURSOR, { mcpServers: { narraleaf: { ...mcpServers.narraleaf, ...fields } } }));
}

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

describe('another server that has our name', () => {
  test.for(['cursor', 'codex', 'claude-code', 'vscode'])('is left and named: %s', async (client) => {
    const { home, author } = await start();
    configure(home, client, client === 'codex' ? { url: DOCS_SERVER.url } : { type: 'http', ...DOCS_SERVER });
    const before = home.snapshot();
    for (const answer of [undefined, () => true]) {
      const { exit, output, questions } = await author.uninstall(answer);
      expect([exit, questions]).toEqual([0, []]);
      expect(output).toContain(`${path.basename(userFile(home, client))} stays, because it does not lead to Studio`);
      expect(home.snapshot()).toEqual(before);
    }
  });

  test('comes back after setup wrote over it, however long ago', async () => {
    const { home, author, studio } = await start();
    configure(home, 'cursor', DOCS_SERVER);
    await author.setupAnswering(['cursor'], () => true, HTTP);
    expect(home.read(CURSOR)).toContain(studio.token);
    await author.makeManyRuns();
    expect((await author.uninstall()).exit).toBe(0);
    expect(home.readJson(CURSOR)).toEqual({ mcpServers: { narraleaf: DOCS_SERVER } });
  });

  test('is saved out of the backups after setup --remove took it out', async () => {
    const { home, author } = await start();
    // An unrelated server that is also named `narraleaf`. It has a `command` instead of a URL, because `setup --remove`
    // would not remove an entry with a remote URL.
    const server = { command: 'notes-server', env: { KEY: 'the-key-of-another-server' } };
    configure(home, 'cursor', server);
    await author.setup(['cursor'], { remove: true });
    const { exit, output } = await author.uninstall();
    const [kept, ...others] = filesHolding(home, server.env.KEY);
    expect([exit, others, home.readJson(kept)]).toEqual([0, [], { 'mcpServers.narraleaf': server }]);
    expect(output).toContain(path.basename(kept));
  });
});

describe('an entry for Studio that is not ours alone', () => {
  const ways = {
    'written by the author': ({ home, studio }) => configure(home, 'cursor', httpEntry('cursor', studio)),
    'written by the author and repaired by us': async ({ home, studio, author }) => {
      configure(home, 'cursor', httpEntry('cursor', { ...studio, token: OLD_TOKEN }));
      await author.setup(['cursor'], HTTP);
    },
    'given a setting': async ({ home, author }) => {
      await author.setup(['cursor'], HTTP);
      editEntry(home, { note: 'mine' });
    },
    'given a comment': async ({ home, author }) => {
      await author.setup(['cursor'], HTTP);
      home.write(CURSOR, home.read(CURSOR).replace('"url"', '// mine\n"url"'));
    },
  };

  test.for(Object.keys(ways))('goes only on its own yes: %s', async (way) => {
    const started = await start();
    const { home, author, studio } = started;
    await ways[way](started);
    const before = home.read(CURSOR);
    expect(before).toContain(studio.token);

    expect(await author.uninstall()).toMatchObject({
      exit: 1,
      json: { next: { step: expect.stringMatching(/mcp\.json stays[^]*without --yes/) } },
    });
    expect((await author.uninstall((question) => !question.includes('mcp.json'))).exit).toBe(1);
    expect(home.read(CURSOR)).toBe(before);
    expect((await author.uninstall(() => true)).exit).toBe(0);
    expect(filesHolding(home, studio.token)).toEqual([]);
  });

  test.for([
    ['cursor', '"url"', '// mine\n"url"'],
    ['codex', '\nurl', '\n# mine\nurl'],
  ])('undo keeps a comment that was written inside it: %s', async ([client, from, to]) => {
    const { home, author } = await start();
    await author.setup([client], HTTP);
    const file = userFile(home, client);
    home.write(file, home.read(file).replace(from, to));
    await author.undo();
    expect(home.read(file)).toContain(' mine\n');
  });

  test('a header of the author’s that a switch to the relay dropped is saved, without the token', async () => {
    const { home, author, studio } = await start();
    await author.setup(['cursor'], HTTP);
    editEntry(home, { headers: { Authorization: `Bearer ${studio.token}`, 'X-Mine': 'my-header' } });
    await author.setup(['cursor'], RELAY);
    expect(home.read(CURSOR)).not.toContain('my-header');
    fs.rmSync(home.at(CURSOR));
    expect((await author.uninstall()).exit).toBe(0);
    expect(filesHolding(home, 'my-header').map(home.readJson)).toEqual([
      { 'mcpServers.narraleaf.headers.X-Mine': 'my-header' },
    ]);
  });

  test('an entry that we wrote and then repaired is ours', async () => {
    const { home, author, studio } = await start();
    await author.setup(['cursor'], HTTP);
    writeProfile(home, { port: studio.port, token: OLD_TOKEN });
    await author.fix();
    expect(home.read(CURSOR)).toContain(OLD_TOKEN);
    expect((await author.uninstall()).exit).toBe(0);
    expect(fs.existsSync(home.at('.cursor'))).toBe(false);
  });
});

describe('a comment that one of our runs took out', () => {
  const ways = {
    'by mending a file that may have none': async ({ home, author, studio }) => {
      home.write('.claude.json', `{\n  // 私のメモ ${studio.token}\n  "theme": "dark"\n}\n`);
      await author.setup(['claude-code'], HTTP);
      await author.fix();
      return '.claude.json';
    },
    'with the entry that held it': async ({ home, author, studio }) => {
      home.write(CURSOR, '// Still here\n{}\n');
      await author.setup(['cursor'], HTTP);
      home.write(CURSOR, home.read(CURSOR).replace('"url"', `// 私のメモ ${studio.token}\n"url"`));
      await author.setup(['cursor'], { remove: true });
      return CURSOR;
    },
  };

  test.for(Object.keys(ways).flatMap((way) => [false, true].map((isPruned) => [way, isPruned])))(
    '%s is saved by uninstall, without the token (pruned: %s)',
    async ([way, isPruned]) => {
      const started = await start();
      const { home, author } = started;
      expect(home.read(await ways[way](started))).not.toContain('私のメモ');
      if (isPruned) await author.makeManyRuns();
      expect((await author.uninstall()).exit).toBe(0);
      expect(filesHolding(home, '私のメモ').map(home.read)).toEqual(['// 私のメモ <hidden>\n']);
    },
  );
});

describe("the author's own skill text", () => {
  test.for([false, true])('comes back after two replacements (pruned: %s)', async (isPruned) => {
    const { home, author, updateSkill } = await start();
    home.write(SKILL_FILE, 'My own way\n');
    await author.copySkill('claude-code');
    updateSkill({ 'SKILL.md': 'The second version\n' });
    await author.copySkill('claude-code');
    expect(home.read(SKILL_FILE)).toBe('The second version\n');
    if (isPruned) await author.makeManyRuns();
    expect((await author.uninstall()).exit).toBe(0);
    expect(home.read(SKILL_FILE)).toBe('My own way\n');
  });

  test('is saved and named when the file holds a later text of theirs', async () => {
    const { home, author } = await start();
    home.write(SKILL_FILE, 'My first way\n');
    await author.copySkill('claude-code');
    home.write(SKILL_FILE, 'My second way\n');
    const { exit, output } = await author.uninstall();
    const [kept] = filesHolding(home, 'My first way');
    expect([exit, home.read(SKILL_FILE), home.read(kept)]).toEqual([0, 'My second way\n', 'My first way\n']);
    expect(output).toContain(path.basename(kept));
  });

  test('keeps its backup when it cannot be saved', async () => {
    const { home, author } = await start();
    home.write(SKILL_FILE, 'My first way\n');
    await author.copySkill('claude-code');
    home.write(SKILL_FILE, 'My second way\n');
    home.write(path.join(journalIn(home), '../kept'), 'A file in the way');
    expect((await author.uninstall()).exit).toBe(1);
    expect(filesHolding(home, 'My first way')).toEqual([expect.stringContaining('/journal/')]);
  });

  test.skipIf(noLinks)('a skill in which a file was moved and linked stays whole', async () => {
    const { home, author } = await start();
    await author.copySkill('claude-code');
    author.moveAndLink(SKILL_FILE, 'dotfiles/SKILL.md');
    expect((await author.uninstall()).exit).toBe(0);
    expect(readSkill(home, '.claude/skills')).toEqual(SKILL);
  });
});

describe.skipIf(noLinks)('a config that was moved and linked back', () => {
  const cases = ['undo', 'uninstall'].flatMap((command) =>
    [CURSOR, '.cursor'].flatMap((moved) =>
      [undefined, '{ "theme": 1 }\n'].map((original) => [command, moved, original]),
    ),
  );

  test.for(cases)('%s edits it through the link at %s (it held %j)', async ([command, moved, original]) => {
    const { home, author, studio } = await start();
    if (original) home.write(CURSOR, original);
    await author.setup(['cursor'], HTTP);
    author.moveAndLink(moved, 'dotfiles/moved');

    expect((await author[command]()).exit).toBe(0);
    expect(fs.readlinkSync(home.at(moved))).toBe(home.at('dotfiles/moved'));
    expect(fs.existsSync(home.at(moved))).toBe(true);
    expect(filesHolding(home, studio.token).filter((file) => !file.includes('/journal/'))).toEqual([]);
    expect(original && home.read(CURSOR)).toBe(original);
  });

  test.for(['undo', 'uninstall'])('%s leaves no token under a hard link that was made since', async (command) => {
    const { home, author } = await start();
    await author.setup(['cursor'], HTTP);
    fs.linkSync(home.at(CURSOR), home.at('second-name.json'));
    expect((await author[command]()).exit).toBe(0);
    expect(home.readJson('second-name.json')).toEqual({});
  });
});

describe('a file in a project that no client remembers', () => {
  async function inProject() {
    const started = await start();
    await started.author.setup(['cursor'], { scope: 'project', ...RELAY }, started.home.folder('novel'));
    return { ...started, file: started.home.at('novel', CURSOR) };
  }

  test('is cleaned from another folder, after more runs than the journal holds', async () => {
    const { home, author, studio } = await start();
    await author.setup(['cursor'], { scope: 'project', ...HTTP }, home.folder('novel'));
    expect(home.read(`novel/${CURSOR}`)).toContain(studio.token);
    await author.makeManyRuns();
    expect((await author.uninstall()).exit).toBe(0);
    expect([filesHolding(home, studio.token), fs.readdirSync(home.at('novel'))]).toEqual([[], []]);
    expect(fs.existsSync(path.dirname(journalIn(home)))).toBe(false);
  });

  test('is named by every uninstall while it is damaged, and cleaned once it is not', async () => {
    const { home, author, file } = await inProject();
    const written = home.read(file);
    home.write(file, `${written} oops`);
    for (let run = 0; run < 2; run++) {
      const { exit, json } = await author.uninstall();
      expect([exit, json.next.step]).toEqual([1, expect.stringContaining('novel')]);
    }
    expect(fs.existsSync(relayCopyIn(home))).toBe(true);
    home.write(file, written);
    expect((await author.uninstall()).exit).toBe(0);
    expect([file, relayCopyIn(home)].filter((each) => fs.existsSync(each))).toEqual([]);
  });

  test('may be on a record that cannot be read, so that record stays and is named', async () => {
    const { home, author } = await inProject();
    const record = home.write(path.join(journalIn(home), '000001.json'), '{"version":99}');
    const { exit, json } = await author.uninstall();
    expect([exit, json.next.step]).toEqual([1, expect.stringContaining('000001.json')]);
    expect([record, relayCopyIn(home)].map((each) => fs.existsSync(each))).toEqual([true, true]);
  });
});

describe("the relay's copy", () => {
  test('stays under an entry that undo had to leave', async () => {
    const { home, author } = await start();
    await author.setup(['codex'], RELAY);
    await author.setup(['cursor'], RELAY);
    const edited = editEntry(home, { note: 'mine' });
    expect(problemsOf((await author.undo()).json)).toEqual(['entry-changed']);
    const { exit, output } = await author.undo();
    expect([exit, output]).toEqual([0, expect.stringMatching(/copy of this program stays.*mcp\.json/)]);
    expect([home.read(CURSOR), fs.existsSync(relayCopyIn(home))]).toEqual([edited, true]);
    expect(fs.existsSync(userFile(home, 'codex'))).toBe(false);
  });

  test('stays until its entry could be taken back, and goes then', async () => {
    const { home, author } = await start();
    await author.setup(['cursor'], RELAY);
    fs.chmodSync(home.at(CURSOR), 0o400);
    expect([...new Set(problemsOf((await author.undo()).json))]).toEqual(['read-only', 'held-back']);
    expect(fs.existsSync(relayCopyIn(home))).toBe(true);
    fs.chmodSync(home.at(CURSOR), 0o600);
    expect((await author.undo()).exit).toBe(0);
    expect(fs.existsSync(path.dirname(relayCopyIn(home)))).toBe(false);
  });

  test('stays through undo once an entry was printed, and uninstall deletes it', async () => {
    const { home, author } = await start();
    await author.setup(['cursor'], RELAY);
    await author.setup(['codex'], { ...RELAY, print: true });
    for (let run = 0; run < 2; run++) expect((await author.undo()).output).toContain('pasted into an app');
    expect(fs.existsSync(relayCopyIn(home))).toBe(true);
    expect((await author.uninstall()).exit).toBe(0);
    expect(fs.existsSync(path.dirname(relayCopyIn(home)))).toBe(false);
  });
});

describe('deleting', () => {
  function doNothingIn(name) {
    vi.spyOn(fs, name).mockImplementation(() => {});
    syncBuiltinESMExports();
  }

  test('works where rmSync does nothing, as on Windows under a Japanese account name', async () => {
    const { home, author, studio } = await start();
    await author.setup(['cursor'], HTTP);
    await author.setup(['cursor', 'codex'], RELAY);
    await author.setup(['codex'], HTTP);
    doNothingIn('rmSync');
    await author.undo();
    expect(fs.readdirSync(journalIn(home)).filter((name) => name.startsWith('000003'))).toEqual([]);
    expect((await author.uninstall()).exit).toBe(0);
    expect([filesHolding(home, studio.token), fs.existsSync(path.dirname(journalIn(home)))]).toEqual([[], false]);

    const scratch = await withScratch(async ({ dir, write }) => (write(path.join(dir, '作者/token'), 'x'), dir));
    expect(fs.existsSync(scratch)).toBe(false);
  });

  test('is not claimed for a file that is still there', async () => {
    const { home, author } = await start();
    await author.setup(['cursor'], HTTP);
    fs.rmSync(home.at(CURSOR));
    doNothingIn('unlinkSync');
    const { exit, json } = await author.uninstall();
    expect([exit, json.changes]).toMatchObject([1, [{ applied: false, error: { code: 'locked' } }]]);
  });
});

test('ten times the files in a skill take about ten times the work to copy, undo and uninstall', async () => {
  async function workFor(count) {
    const { author, updateSkill } = await start();
    updateSkill(
      Object.fromEntries(Array.from({ length: count }, (_, index) => [`references/${index}.md`, `${index}`])),
    );
    const [writes, stats] = [vi.spyOn(fs, 'writeFileSync'), vi.spyOn(fs, 'statSync')];
    syncBuiltinESMExports();
    for (const command of ['undo', 'uninstall']) {
      expect((await author.copySkill('claude-code')).json.changes).toHaveLength(count + 3);
      expect((await author[command]()).exit).toBe(0);
    }
    const bytes = writes.mock.calls.reduce((sum, [, content]) => sum + content.length, 0);
    const work = { bytes, stats: stats.mock.calls.length };
    vi.restoreAllMocks();
    return work;
  }
  const [small, large] = [await workFor(10), await workFor(100)];
  expect(large.bytes / small.bytes).toBeLessThan(11);
  expect(large.stats / small.stats).toBeLessThan(11);
});
