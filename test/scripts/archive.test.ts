import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { writeArchive } from '../../scripts/exe/archive.js';
import { guidedMessages } from '../../src/messages/commands/guided.ts';
import { settingsPath } from '../../src/messages/studio/labels.ts';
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
    'README.txt',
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

test('the Windows archive holds a guide for Notepad, with the labels of all three languages', () => {
  const home = makeHome();
  const name = 'narraleaf-win-x64';
  const archive = home.at(`${name}.zip`);
  writeArchive({
    platform: 'win32',
    name,
    executable: home.write(`${name}.exe`, 'MZ'),
    nodeLicence: home.write('LICENSE', 'Node.js is licensed'),
    archive,
    checksum: `${archive}.sha256`,
  });

  const guide = Buffer.from(unzipSync(fs.readFileSync(archive))[`${name}/README.txt`]).toString();

  expect(guide[0]).toBe('\uFEFF');
  expect(guide).not.toMatch(/(?<!\r)\n/);
  expect(guide).toContain(`${name}.exe`);
  for (const language of ['en', 'ja', 'zh'] as const) {
    expect(guide).toContain(settingsPath(language, 'allowConnect'));
    expect(guide).toContain(settingsPath(language, 'allowWrites'));
    expect(guide).toContain(guidedMessages[language].menu.copy);
  }
});
