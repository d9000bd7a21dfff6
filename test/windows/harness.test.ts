import { expect, test } from 'vitest';
import { BUILDS, inPowerShell, makePc } from './support/pc.ts';

test.for([932, 936])(
  'a PC in code page %i has that code page in cmd and in PowerShell, which runs no script',
  async (codePage) => {
    const pc = makePc(BUILDS[0], { codePage });
    expect((await pc.type('chcp', { encoding: 'latin1', windowsHide: true })).stdout).toContain(String(codePage));
    pc.write(`${pc.bin}/script.ps1`, '"It ran."');
    const { stdout, stderr } = await pc.startUnchecked(inPowerShell('[Console]::OutputEncoding.CodePage; script'));
    expect([stdout.trim(), stderr]).toEqual([String(codePage), expect.stringContaining('running scripts is disabled')]);
  },
);
