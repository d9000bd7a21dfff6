import { isAscii } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { Data, NtExecutable, NtExecutableResource, Resource } from 'resedit';
import { expect, test } from 'vitest';
import { bundleFile } from '../../bin/bundle.js';
import { NOTICES_FILE } from '../../scripts/build/notices.js';
import { iconPng } from '../../scripts/exe/icon.js';
import { withOurIdentity } from '../../scripts/exe/windows-identity.js';
import { root } from '../../scripts/root.js';
import { makeHome } from '../support/home.ts';

test('the bundle is ASCII, as its loader assumes', () => {
  expect(isAscii(fs.readFileSync(bundleFile))).toBe(true);
});

test.each([
  ['its loader', `require(${JSON.stringify(path.join(root, 'bin/bundle.js'))}).loadBundle()`],
  ['require', `require(${JSON.stringify(bundleFile)})`],
])('the bundle loads through %s where `__filename` is a global, as under `node -p`', async (_, load) => {
  const { env } = makeHome();
  const { stdout } = await execa(process.execPath, ['-p', `typeof ${load}.main`], { env, extendEnv: false });
  expect(stdout).toBe('function');
});

test('the notices hold the licence of a bundled package, and name no test tool', () => {
  const notices = fs.readFileSync(NOTICES_FILE, 'utf8');
  const licence = fs.readFileSync(path.join(root, 'node_modules/@oclif/core/LICENSE'), 'utf8');
  expect(notices).toMatch(/^@oclif\/core 4\.\d+\.\d+ \(MIT\)$/m);
  expect(notices).toContain(licence.trim());
  expect(notices).not.toMatch(/^(vitest|fast-check) /m);
});

test("a Windows program gets our name, version and icon, and keeps nothing of Node's", () => {
  const exe = NtExecutable.createEmpty(false, false);
  const before = NtExecutableResource.from(exe);
  const info = Resource.VersionInfo.createEmpty();
  const english = { lang: 1033, codepage: 1200 };
  info.setStringValues(english, { ProductName: 'Node.js', CompanyName: 'Node.js' });
  info.outputToResourceEntries(before.entries);
  Resource.IconGroupEntry.replaceIconsForResource(before.entries, 1, 1033, [
    Data.RawIconItem.from(iconPng(24), 24, 24, 32),
  ]);
  before.outputResource(exe);

  const { entries } = NtExecutableResource.from(NtExecutable.from(withOurIdentity(Buffer.from(exe.generate()))));
  const { version } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
  const strings = Resource.VersionInfo.fromEntries(entries)[0].getStringValues(english);
  expect(strings).toMatchObject({ ProductName: 'NarraLeaf Doctor', ProductVersion: expect.stringContaining(version) });
  expect(JSON.stringify(strings)).not.toContain('Node');
  // The Windows icon format stores a width of 256 pixels as 0.
  expect(Resource.IconGroupEntry.fromEntries(entries)[0].icons.map(({ width }) => width)).toEqual([16, 32, 48, 0]);
});
