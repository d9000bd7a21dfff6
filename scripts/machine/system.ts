import fs from 'node:fs';
import path from 'node:path';
import clipboard from 'clipboardy';
import { diskFiles } from '../../src/platform/files.ts';
import type { Host } from '../../src/platform/host.ts';
import { appDataDir } from '../../src/platform/paths.ts';
import { withScratch } from '../../src/platform/processes/scratch.ts';
import { runWindowsTool, successfulOutput } from '../../src/platform/processes/system-tools.ts';
import { copyText } from '../../src/platform/terminal/clipboard.ts';
import { claudePackageDirs } from '../../src/platform/windows/claude-package.ts';
import { readDynamicRange, readExclusions, readPortProxies } from '../../src/platform/windows/netsh.ts';
import { readAnsiCodePage } from '../../src/platform/windows/registry.ts';
import type { StudioState } from '../../src/studio/observe.ts';
import { heldIf, type Assumption, type Outcome } from './assumption.ts';

const POWERSHELL_TIMEOUT_MS = 8000;
const UNREAD = 'it failed, was too slow, or answered in another form';
/**
 * Test text for the clipboard, chosen to expose encoding bugs. In code page 932 (Japanese), the second byte of 表 is a
 * backslash, and 简 and 𠮷 cannot be encoded.
 */
const SAMPLE = '表 "简体" 𠮷\nnarraleaf';
/**
 * libuv's UV_FS_O_EXLOCK, for which Node.js has no constant. On Windows it locks other programs out of the opened file,
 * as a virus scanner sometimes does.
 */
const EXCLUSIVE = 0x1000_0000;

/** Lists this program's assumptions about the operating system and its tools, each with a check to run. */
export function systemAssumptions(host: Host, studio: StudioState): Assumption[] {
  return [
    ...(host.platform === 'win32' ? windowsAssumptions(host, studio) : []),
    { claim: 'Japanese and Chinese text reaches the clipboard unchanged', check: () => tryClipboard(host) },
  ];
}

function windowsAssumptions(host: Host, { packageCopy }: StudioState): Assumption[] {
  return [
    { claim: 'netsh lists the excluded ports', check: async () => heldIf(await readExclusions(host), UNREAD) },
    { claim: 'netsh gives the dynamic port range', check: async () => heldIf(await readDynamicRange(host), UNREAD) },
    { claim: 'netsh lists the forwarding rules', check: async () => heldIf(await readPortProxies(host), UNREAD) },
    { claim: 'The registry names the code page', check: async () => heldIf(await readAnsiCodePage(host), UNREAD) },
    { claim: 'Windows PowerShell adds .CPL to PATHEXT, by which we tell it from cmd', check: () => tryPathExt(host) },
    { claim: 'A file that another program keeps to itself is reported as held', check: tryHeldFile },
    {
      claim: "Claude Desktop's package keeps its settings in LocalCache\\Roaming\\Claude, or in the usual folder",
      check: () => tryPackage(host),
    },
    {
      claim: "Claude Desktop's package has no differing copy of Studio's settings",
      check: () => heldIf(!packageCopy, `${packageCopy?.file} (${packageCopy?.keys.join(', ') || 'the only one'})`),
    },
  ];
}

async function tryPathExt(host: Host): Promise<Outcome> {
  // To test that PowerShell adds .CPL to PATHEXT, give it a PATHEXT without .CPL. Our own PATHEXT already has .CPL if
  // this script was started from PowerShell.
  const others = Object.entries(host.env).filter(([name]) => name.toUpperCase() !== 'PATHEXT');
  const env = { ...Object.fromEntries(others), PATHEXT: '.COM;.EXE;.BAT;.CMD' };
  const run = await runWindowsTool(
    { ...host, env },
    'powershell',
    ['-NoProfile', '-Command', '$env:PATHEXT'],
    POWERSHELL_TIMEOUT_MS,
  );
  const answer = successfulOutput(run)?.toString('latin1').trim();
  return heldIf(answer?.includes(';.CPL'), answer ?? UNREAD);
}

function tryHeldFile(): Promise<Outcome> {
  return withScratch(async (scratch) => {
    const file = path.join(scratch.dir, 'held.json');
    scratch.write(file, '{}');
    const descriptor = fs.openSync(file, fs.constants.O_RDONLY | EXCLUSIVE);
    const read = diskFiles.read(file);
    fs.closeSync(descriptor);
    return read.kind === 'unreadable' ? heldIf(read.cause === 'held', read.cause) : { broken: 'it could be read' };
  });
}

function tryPackage(host: Host): Outcome {
  const packages = claudePackageDirs(host);
  if (packages.length === 0) return { untried: 'there is no folder Packages\\Claude_*' };
  const roots = [...packages.map((dir) => path.join(dir, 'LocalCache', 'Roaming')), appDataDir(host)];
  return heldIf(
    roots.some((root) => host.files.info(path.join(root, 'Claude'))),
    `there is no such folder for ${packages.join(', ')}`,
  );
}

/**
 * Checks that text copied by our clipboard code is read back unchanged by the independent clipboardy library. Restores
 * the clipboard's earlier text afterwards.
 */
async function tryClipboard(host: Host): Promise<Outcome> {
  const before = await clipboard.read().catch(() => '');
  // The clipboard may hold a picture or a file, which could not be restored after this check overwrites it.
  if (!before) return { untried: 'the clipboard holds no text. Copy some, and run this again' };
  try {
    if (!(await copyText(host, SAMPLE))) return { broken: 'no way of copying worked' };
    const pasted = await clipboard.read();
    // Never print `pasted`: if `copyText` silently failed, the clipboard still holds the user's private text.
    return heldIf(pasted === SAMPLE, pasted === `\ufeff${SAMPLE}` ? 'a BOM was added' : 'other text was read back');
  } finally {
    await clipboard.write(before);
  }
}
