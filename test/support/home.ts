import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { makeThrowAwayHome } from '../../scripts/throw-away-home.js';
import { holdToSchema } from './json-schema.ts';

/** The account name in every throw-away home's path. Tests check that it never leaks into output. */
export const ACCOUNT = 'quillwright';

/** The built CLI, or the single executable that NARRALEAF_TEST_EXE names. */
export const CLI = process.env.NARRALEAF_TEST_EXE
  ? [process.env.NARRALEAF_TEST_EXE]
  : [process.execPath, fileURLToPath(new URL('../../bin/run.js', import.meta.url))];

/** A throw-away home with a clean environment, removed when the test ends. */
export function makeHome({ account = ACCOUNT } = {}) {
  const { remove, ...home } = makeThrowAwayHome('test', account);
  onTestFinished(remove);
  const { dir, env } = home;
  const at = (...parts) => path.resolve(dir, ...parts);

  return {
    ...home,
    at,
    folder(name) {
      fs.mkdirSync(at(name), { recursive: true });
      return at(name);
    },
    read: (file) => fs.readFileSync(at(file), 'utf8'),
    readJson: (file) => JSON.parse(fs.readFileSync(at(file), 'utf8')),
    /** Every path under the home with its mode and bytes, to compare before and after. */
    snapshot: () => snapshot(dir),
    /** Runs the built CLI here. With `--json`, `json` is the parsed stdout, which has to match docs/schema.json. */
    run: (args, { cwd = dir, env: extra = {}, input = '' } = {}) =>
      runCli(args, { cwd: at(cwd), env: { ...env, ...extra }, input }),
  };
}

function snapshot(dir) {
  return Object.fromEntries(
    fs.readdirSync(dir, { recursive: true, encoding: 'utf8' }).map((name) => {
      const file = path.join(dir, name);
      const stats = fs.lstatSync(file);
      return [name, `${stats.mode.toString(8)} ${stats.isFile() ? fs.readFileSync(file, 'latin1') : ''}`];
    }),
  );
}

async function runCli(args, { cwd, env, input }) {
  const child = spawn(CLI[0], [...CLI.slice(1), ...args], { cwd, env });
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, exit] = await Promise.all([
    child.stdout.setEncoding('utf8').reduce((all, chunk) => all + chunk, ''),
    child.stderr.setEncoding('utf8').reduce((all, chunk) => all + chunk, ''),
    new Promise((resolve, reject) => child.on('close', resolve).on('error', reject)),
  ]);
  const json = args.includes('--json') ? JSON.parse(stdout) : undefined;
  if (json !== undefined) holdToSchema(args, json);
  return { exit, stdout, stderr, json };
}
