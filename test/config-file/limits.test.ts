import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { readConfig } from '../../src/config-file/read.ts';
import { JSONC, TOML } from '../../src/model/syntax.ts';

const MIB = 1024 * 1024;
const PROGRAM = `
  import { readFileSync } from 'node:fs';
  import { setValue } from './edit.ts';
  import { mendConfig } from './mend.ts';
  import { readConfig } from './read.ts';
  const bytes = readFileSync(process.argv[2]);
  const syntax = JSON.parse(process.argv[3]);
  const { damage } = readConfig(bytes, syntax);
  const grew = damage ? undefined : setValue(bytes, syntax, ['mcp', 'ours'], 1).length > bytes.length;
  const mended = damage && mendConfig(bytes, syntax) !== undefined;
  console.log(JSON.stringify({ cause: damage?.cause, grew, mended }));
`;

let folder;

beforeAll(async () => {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'narraleaf-test-'));
  await build({
    stdin: { contents: PROGRAM, resolveDir: fileURLToPath(new URL('../../src/config-file', import.meta.url)) },
    outfile: path.join(folder, 'program.cjs'),
    bundle: true,
    platform: 'node',
  });
});

afterAll(() => fs.rmSync(folder, { recursive: true, force: true }));

/** Parses `text` as a config file in a child process with a 160 MiB heap, then repairs it if damaged or edits it. */
function runCapped(text, syntax) {
  const file = path.join(folder, 'config');
  fs.writeFileSync(file, text);
  const args = ['--max-old-space-size=160', path.join(folder, 'program.cjs'), file, JSON.stringify(syntax)];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8', timeout: 50_000 }));
}

describe('under a memory cap', () => {
  it.each([
    ['more than 64 MiB', JSONC, () => '{}'.padEnd(64 * MIB + 1), 'too-large'],
    ['60 MiB of [', JSONC, () => '['.repeat(60 * MIB), 'too-deep'],
    ['60 MiB of balanced brackets', JSONC, () => `{"a":${'['.repeat(30 * MIB)}${']'.repeat(30 * MIB)}}`, 'too-deep'],
    ['millions of stray commas', JSONC, () => `{"a":1${','.repeat(20 * MIB)}}`, 'trailing-comma'],
    ['millions of objects in a row', JSONC, () => '{}'.repeat(10 * MIB), 'concatenated'],
    ['a string that never ends', JSONC, () => `{"a":"${'\\\\'.repeat(5 * MIB)}`, 'truncated'],
    ['60 MiB of [ in TOML', TOML, () => `a = ${'['.repeat(60 * MIB)}`, 'too-deep'],
    ['a TOML key with thousands of dots', TOML, () => `${'a.'.repeat(20_000)}a = 1`, 'too-deep'],
    ['millions of TOML values', TOML, () => `a = [${'1,'.repeat(10 * MIB)}]`, 'too-large'],
    ['millions of TOML lines', TOML, () => '\n'.repeat(20 * MIB), 'too-large'],
    ['a huge TOML string', TOML, () => `a = "${'x'.repeat(MIB)}"`, 'too-large'],
    ['a huge TOML number', TOML, () => `a = ${'1'.repeat(20 * MIB)}`, 'too-large'],
  ])('%s is refused', (_, syntax, make, cause) => {
    expect(runCapped(make(), syntax)).toEqual({ cause, mended: false });
  });

  it('a 20 MB file of 10,000 projects is read and edited', () => {
    const history = Array.from({ length: 12 }, (_, index) => ({
      display: `第${index}章 ${'x'.repeat(80)}`,
      pasted: {},
    }));
    const projects = Object.fromEntries(
      Array.from({ length: 10_000 }, (_, index) => [`/novels/${index}`, { history }]),
    );
    expect(runCapped(JSON.stringify({ projects }, null, 2), JSONC)).toEqual({ grew: true });
  });
});

describe('at a limit', () => {
  const lists = (levels) => '['.repeat(levels - 1) + ']'.repeat(levels - 1);

  it.each([
    ['JSON', JSONC, (levels) => `{"a":${lists(levels)}}`],
    ['JSONC', JSONC, (levels) => `{/* [[ */"a":${lists(levels)},}`],
    ['TOML arrays', TOML, (levels) => `a = ${lists(levels)}`],
    ['TOML headers', TOML, (levels) => `[${'a.'.repeat(levels - 2)}a]`],
  ])('200 levels of %s are read, and 201 are not', (_, syntax, make) => {
    expect(readConfig(Buffer.from(make(200)), syntax).ok).toBe(true);
    expect(readConfig(Buffer.from(make(201)), syntax).damage.cause).toBe('too-deep');
  });

  it('the longest TOML string that is allowed is read', () => {
    const longest = 'x'.repeat(100_000 - 2);
    expect(readConfig(Buffer.from(`a = "${longest}"`), TOML).value).toEqual({ a: longest });
  });
});
