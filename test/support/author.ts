import fs from 'node:fs';
import path from 'node:path';
import { MAX_RECORDS } from '../../src/changes/journal/prune.ts';
import { relayFolder } from '../../src/platform/relay-copy.ts';
import { repair } from '../../src/workflows/repair/index.ts';
import { setup } from '../../src/workflows/setup/index.ts';
import { undo } from '../../src/workflows/undo/index.ts';
import { uninstall } from '../../src/workflows/uninstall/index.ts';
import { commit, contextIn, hostIn, setEntry, targetsIn } from './changes.ts';

/**
 * Runs `setup`, `doctor --fix`, `undo` and `uninstall` in this process. Each result also has the printed `output` and
 * the `questions` asked. An `answer` function plays a user at a terminal; without one, the run has `--yes`.
 */
export function authorIn(home) {
  async function run(workflow, options, answer?, cwd = home.dir) {
    const base = contextIn(home);
    const questions = [];
    const confirm = async (question) => (questions.push(question), answer(question));
    const terminal = { ...base.terminal, interactive: answer !== undefined, confirm };
    const context = { ...base, terminal, host: { ...base.host, cwd } };
    const result = await workflow(context, { yes: answer === undefined, dryRun: false, ...options });
    return { ...result, questions, output: `${base.output()}\n${result.text}` };
  }
  return {
    setup: (clients, options = {}, cwd?) => run(setup, { clients, scope: 'user', ...options }, undefined, cwd),
    /** Runs `setup` interactively. The `answer` callback replies to each yes-or-no question. */
    setupAnswering: (clients, answer, options = {}) => run(setup, { clients, scope: 'user', ...options }, answer),
    /** Copies Studio's skill to the client, and answers yes if asked to replace an existing copy that differs. */
    copySkill: (client) => run(setup, { clients: [client], scope: 'user', skills: true }, () => true),
    fix: (answer?) => run(repair, {}, answer),
    undo: () => run(undo, {}),
    uninstall: (answer?) => run(uninstall, {}, answer),
    /**
     * Fills the undo journal with edits to a scratch file, so that all earlier records move to the archive. Then
     * deletes the scratch file.
     */
    async makeManyRuns() {
      const target = { ...targetsIn(home).cursor, file: home.at('busy/mcp.json') };
      for (let count = 0; count < MAX_RECORDS; count++) await commit(home, [setEntry(target, 2000 + count)]);
      fs.rmSync(home.at('busy'), { recursive: true });
    },
    /** Moves a file or a folder to `to`, and leaves a link to it in its place. */
    moveAndLink(from, to) {
      fs.mkdirSync(path.dirname(home.at(to)), { recursive: true });
      fs.renameSync(home.at(from), home.at(to));
      fs.symlinkSync(home.at(to), home.at(from));
    },
  };
}

/** The files under the home that hold this text, outside Studio's own profile. Links are not followed. */
export function filesHolding(home, text) {
  return filesIn(home.dir)
    .filter((file) => !file.startsWith(home.profileDir) && fs.readFileSync(file).includes(text))
    .map((file) => path.relative(home.dir, file).replaceAll(path.sep, '/'));
}

export function filesIn(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    return entry.isDirectory() ? filesIn(file) : entry.isFile() ? [file] : [];
  });
}

export function relayCopyIn(home) {
  return path.join(relayFolder(hostIn(home)), 'narraleaf.cjs');
}
