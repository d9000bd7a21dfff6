import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { writeArchive } from '../../scripts/exe/archive.js';
import { makeHome } from '../support/home.ts';

test('the macOS archive unpacks to a .command file that starts the executable beside it', async ({ skip }) => {
  skip(
    (await execa('unzip', ['-v'], { reject: false })).failed || process.platform === 'win32',
    'This needs unzip and sh.',
  );
  const home = makeHome();
  const name = 'narraleaf-macos-arm64';
  const archive = home.at(`${name}.zip`);
  writeArchive({
    platform: 'darwin',
    name,
    executable: home.write(name, '#!/bin/sh\necho "started with $# arguments"\n'),
    nodeLicence: home.write('LICENSE', 'Node.js is licensed'),
    archive,
    checksum: `${archive}.sha256`,
  });

  await execa('unzip', [archive, '-d', home.at('小説 downloads')]);

  const folder = home.at('小説 downloads', name);
  expect(fs.readdirSync(folder).sort()).toEqual([
    'NODE-LICENSE.txt',
    'THIRD-PARTY-NOTICES.txt',
    name,
    'narraleaf.command',
  ]);
  expect((await execa(path.join(folder, 'narraleaf.command'), { cwd: home.dir })).stdout).toBe(
    'started with 0 arguments',
  );
  const sum = createHash('sha256').update(fs.readFileSync(archive)).digest('hex');
  expect(home.read(`${archive}.sha256`)).toBe(`${sum}  ${name}.zip\n`);
});
