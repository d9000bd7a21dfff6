import { posix, win32 } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isSamePath, isWithin, pathsOf } from '../../src/platform/paths.ts';
import { withCachedFiles } from '../../src/platform/remembering.ts';
import { makeHost } from '../support/host.ts';

const RUNS = { seed: 1, numRuns: 3000 };
const piece = fc.constantFrom('/', '/', '\\', 'a', 'A', 'ab', '.', '..', '.x', '小説', ' ', 'C:', '\n');
const tail = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(''));

describe.each([
  ['linux', posix, '/a'],
  ['win32', win32, 'C:\\a'],
])('on %s our path functions give what Node.js gives', (platform, node, cwd) => {
  const host = { platform, cwd };
  const path = fc.tuple(fc.constantFrom('', node.sep, cwd, cwd + node.sep), tail).map((parts) => parts.join(''));

  test('for join, resolve and dirname', () => {
    fc.assert(
      fc.property(fc.array(path, { maxLength: 3 }), (parts) => {
        expect(pathsOf(host).join(...parts)).toBe(node.join(...parts));
        expect(pathsOf(host).dirname(parts.join(''))).toBe(node.dirname(parts.join('')));
        expect(pathsOf(host).resolve(...parts)).toBe(node.resolve(...parts));
      }),
      RUNS,
    );
  });

  test('for comparing two paths', () => {
    fc.assert(
      fc.property(path, path, (a, b) => {
        const way = node.relative(node.resolve(cwd, a), node.resolve(cwd, b));
        expect(isSamePath(host, a, b)).toBe(way === '');
        expect(isWithin(host, a, b)).toBe(way.split(node.sep)[0] !== '..' && !node.isAbsolute(way));
      }),
      RUNS,
    );
  });
});

test('nothing under a missing folder is asked of the disk', () => {
  const { host } = makeHost('linux');
  const asked = [];
  const noting = (look) => (path) => (asked.push(path), look(path));
  const { files } = withCachedFiles({
    ...host,
    files: { ...host.files, read: noting(host.files.read), info: noting(host.files.info) },
  });
  expect(files.read(`${host.home}/.app/a/config.json`)).toEqual({ kind: 'missing' });
  expect(files.info(`${host.home}/.app/b.json`)).toBeUndefined();
  expect(asked.filter((path) => path.includes('.app/'))).toEqual([]);
});

test('a file under a folder that is out of reach is not taken for missing', () => {
  const { host } = makeHost('linux');
  const refused = { kind: 'unreadable', cause: 'permission' };
  const isClosed = (path) => path.includes('.app');
  const { files } = withCachedFiles({
    ...host,
    files: {
      ...host.files,
      read: (path) => (isClosed(path) ? refused : host.files.read(path)),
      info: (path) => (isClosed(path) ? undefined : host.files.info(path)),
    },
  });
  expect(files.read(`${host.home}/.app/a/config.json`)).toEqual(refused);
});

test('a file on a share is found by its extended path, in which the server is no folder', () => {
  const { host } = makeHost('win32');
  const share = String.raw`\\?\UNC\nas\authors`;
  const file = { kind: 'file', bytes: Buffer.from('{}') };
  const { files } = withCachedFiles({
    ...host,
    files: {
      ...host.files,
      read: (path) => (path.startsWith(share) ? file : { kind: 'missing' }),
      info: (path) => (path.startsWith(share) ? { kind: 'folder' } : undefined),
    },
  });
  expect(files.read(`${share}\\.codex\\config.toml`)).toBe(file);
});
