import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { authorIn, filesHolding, filesIn, relayCopyIn } from '../support/author.ts';
import { makeHome } from '../support/home.ts';
import { installStudioWithSkill } from '../support/skill.ts';
import { freePort, writeProfile } from '../support/studio.ts';

/** Environment variables that set the first random seed, the number of random walks and the steps in each walk. */
const { WALK_SEED = 1, WALK_RUNS = 40, WALK_STEPS = 25 } = process.env;
const SEEDS = Array.from({ length: Number(WALK_RUNS) }, (_, index) => Number(WALK_SEED) + index);

const CONFIGS = [
  { client: 'cursor', file: '.cursor/mcp.json' },
  { client: 'cursor', file: 'novel/.cursor/mcp.json', scope: 'project' },
  { client: 'claude-code', file: '.claude.json' },
  { client: 'codex', file: '.codex/config.toml' },
];
const SKILL = '.claude/skills/narraleaf-make-game';
const SKILL_FILES = [`${SKILL}/SKILL.md`, `${SKILL}/references/story.md`, `${SKILL}/notes.md`];
const MOVABLE = [...CONFIGS.map(({ file }) => file), ...SKILL_FILES, '.cursor', 'novel', '.claude/skills', SKILL];
const MARK = /authors-text-\d+-end/g;

/** The steps of the random walk: our commands and the user's own edits. Each is `[relative frequency, action]`. */
const STEPS = {
  setup: [
    6,
    ({ author, home, pick }) => {
      const { client, scope = 'user' } = pick(CONFIGS);
      const transport = pick(['http', 'relay']);
      return author.setup([client], { scope, transport }, scope === 'user' ? home.dir : home.folder('novel'));
    },
  ],
  skills: [3, ({ author }) => author.copySkill('claude-code')],
  fix: [
    1,
    (walk) => {
      walk.token = writeProfile(walk.home, { port: walk.port }).token;
      return walk.author.fix();
    },
  ],
  undo: [5, ({ author }) => author.undo()],
  uninstall: [2, (walk) => uninstall(walk, walk.pick([undefined, true, false]))],
  manyRuns: [1, ({ author }) => author.makeManyRuns()],
  updateStudio: [1, ({ home, bundledSkill, log }) => home.write(bundledSkill, `Version ${log.length}\n`)],
  writeSkill: [3, (walk) => asAuthor(walk, () => walk.home.write(walk.pick(SKILL_FILES), newMark(walk)))],
  editConfig: [4, (walk) => asAuthor(walk, () => editConfig(walk))],
  moveAndLink: [
    2,
    ({ author, home, pick, log }) => {
      const moved = pick(MOVABLE);
      if (fs.existsSync(home.at(moved))) author.moveAndLink(moved, `dotfiles/${log.length}/${path.basename(moved)}`);
    },
  ],
  delete: [
    1,
    (walk) =>
      asAuthor(walk, () => {
        const file = walk.home.at(walk.pick([...CONFIGS.map((each) => each.file), ...SKILL_FILES]));
        if (fs.existsSync(file)) for (const name of [fs.realpathSync(file), file]) fs.rmSync(name, { force: true });
      }),
  ],
};
const WEIGHTED = Object.entries(STEPS).flatMap(([name, [weight]]) => Array(weight).fill(name));

test.skipIf(process.platform === 'win32').for(SEEDS)(
  'a walk of runs and edits loses nothing: seed %i',
  async (seed) => {
    const home = makeHome();
    const port = await freePort();
    installStudioWithSkill(home);
    const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 5 * Number(WALK_STEPS) });
    const walk = {
      home,
      port,
      token: writeProfile(home, { port }).token,
      author: authorIn(home),
      bundledSkill: filesIn(home.dir).find((file) => file.endsWith('SKILL.md')),
      log: [],
      /** Unique marker strings that the simulated user wrote into files. The test fails if our commands lose one. */
      marks: new Set(),
      /**
       * Marker strings that the simulated user put inside Studio's server entry. `uninstall` may remove these with the
       * entry if the user agrees.
       */
      inEntry: new Set(),
      pick(items) {
        const item = items[numbers.pop() % items.length];
        walk.log.push(JSON.stringify(item));
        return item;
      },
    };

    for (let step = 0; step < Number(WALK_STEPS); step++) {
      await STEPS[walk.pick(WEIGHTED)][1](walk);
      expectInvariants(walk);
    }
    expect(await uninstall(walk, true), `after ${walk.log.join(' ')}`).toBe(0);
    expectInvariants(walk);
  },
);

function expectInvariants({ home, marks, log }) {
  const present = marksIn(filesIn(home.dir));
  const lost = [...marks].filter((mark) => !present.has(mark));
  const copy = relayCopyIn(home);
  const startsNothing = fs.existsSync(copy) ? [] : configsOf(home).filter((file) => home.read(file).includes(copy));
  const brokenLinks = MOVABLE.filter(
    (name) => fs.lstatSync(home.at(name), { throwIfNoEntry: false }) && !fs.existsSync(home.at(name)),
  );
  expect({ lost, startsNothing, brokenLinks }, `after ${log.join(' ')}`).toEqual({
    lost: [],
    startsNothing: [],
    brokenLinks: [],
  });
}

/**
 * Runs `uninstall` and, if it succeeds, checks that no file still holds the token. `removesTheirs` is the answer when
 * it asks whether to remove a server entry that the user edited. If undefined, the command runs with `--yes`.
 */
async function uninstall(walk, removesTheirs) {
  const { home, author, token, log } = walk;
  const answer = (question) => removesTheirs || !question.includes('edited by you');
  const { exit, questions } = await author.uninstall(removesTheirs === undefined ? undefined : answer);
  if (removesTheirs && questions.some((question) => question.includes('edited by you')))
    for (const mark of walk.inEntry) walk.marks.delete(mark);
  expect(exit === 0 ? filesHolding(home, token) : [], `after ${log.join(' ')}`).toEqual([]);
  return exit;
}

/**
 * Runs `act`, a file edit by the simulated user. `marks` is the set of marker strings that our commands must never
 * delete. If the user's edit deletes a marker, that marker is removed from the set.
 */
function asAuthor({ home, marks }, act) {
  const visible = () => marksIn(filesIn(home.dir).filter((file) => !file.includes('narraleaf-doctor')));
  const before = visible();
  act();
  const after = visible();
  for (const mark of before) if (!after.has(mark)) marks.delete(mark);
}

/**
 * Edits a config file as a user might: adds an unrelated server, possibly named `narraleaf`, or adds a setting, a
 * header or a comment to the entry for Studio.
 */
function editConfig(walk) {
  const { home, pick } = walk;
  const { file } = pick(CONFIGS);
  const kind = pick(['neighbour', 'namesake', 'setting', 'header']);
  const text = fs.existsSync(home.at(file)) ? home.read(file) : '';
  if (file.endsWith('.toml')) {
    const header = '[mcp_servers.narraleaf]\n';
    if (kind === 'neighbour' || !text.includes(header))
      return home.write(file, `${text}\n[mcp_servers.${newMark(walk)}]\ncommand = "other"\n`);
    return home.write(file, text.replace(header, `${header}# ${newMark(walk, { inEntry: true })}\n`));
  }
  const config = JSON.parse(text || '{}');
  const servers = (config.mcpServers ??= {});
  if (kind === 'namesake') servers.narraleaf = { type: 'http', url: `https://example.org/${newMark(walk)}` };
  else if (kind === 'setting' && servers.narraleaf) servers.narraleaf.description = newMark(walk, { inEntry: true });
  else if (kind === 'header' && servers.narraleaf?.headers)
    servers.narraleaf.headers['X-Mine'] = newMark(walk, { inEntry: true });
  else servers[newMark(walk)] = { command: 'other' };
  return home.write(file, config);
}

function newMark({ marks, inEntry, log }, options = { inEntry: false }) {
  const mark = `authors-text-${log.length}-end`;
  marks.add(mark);
  if (options.inEntry) inEntry.add(mark);
  return mark;
}

function marksIn(files) {
  return new Set(files.flatMap((file) => fs.readFileSync(file, 'latin1').match(MARK) ?? []));
}

function configsOf(home) {
  return CONFIGS.map(({ file }) => file).filter((file) => fs.existsSync(home.at(file)));
}
