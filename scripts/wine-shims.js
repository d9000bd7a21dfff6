// Two DLLs that fill gaps in Wine 8, so that Node.js and the agent clients run on it. Only tests use them.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execa } from 'execa';

/** Our replacement for kernel32.dll. The two names have equal length, so one can overwrite the other in a binary. */
const SHIM = 'winegaps.dll';

/** x64 assembly for the kernel32.dll functions that winegaps.dll replaces. All others are forwarded to Wine. */
const REPLACED = {
  // Claude Code imports DiscardVirtualMemory, which Wine 8 lacks. The call is only a hint, so just return success.
  DiscardVirtualMemory: ['mov $0, %eax', 'ret'],
  // Report "w" as the console's title. Wine gives a hidden console an empty title, which makes Node.js abort.
  GetConsoleTitleW: ["movw $'w', (%rcx)", 'movw $0, 2(%rcx)', 'mov $1, %eax', 'ret'],
  // Unlocking a file range that is not locked gives error 33 on Wine. Change it to 158, which Codex's SQLite expects.
  UnlockFile: [
    'push %rbx',
    'sub $48, %rsp',
    'mov 96(%rsp), %rax # The fifth argument is passed on the stack.',
    'mov %rax, 32(%rsp)',
    'movabs $__imp_UnlockFile, %rax',
    'call *(%rax)',
    'cmpl $33, %gs:0x68 # The last error of this thread.',
    'jne unlocked',
    'movl $158, %gs:0x68',
    'unlocked: add $48, %rsp',
    'pop %rbx',
    'ret',
  ],
};

/**
 * Uses binutils to build two DLLs that supply what Wine 8 lacks: winegaps.dll and bcryptprimitives.dll.
 * @param {string} system32 The folder of a Wine prefix that holds kernel32.dll, and gets the new DLLs.
 */
export async function buildShims(system32) {
  const kernel32 = path.join(system32, 'kernel32.dll');
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'narraleaf-shims-'));
  const run = execa({ cwd: folder });
  /** @type {(name: string, exports: string[]) => Promise<unknown>} */
  const link = (name, exports) => {
    fs.writeFileSync(path.join(folder, 'exports.def'), [`LIBRARY ${name}`, 'EXPORTS', ...exports, ''].join('\n'));
    return run`ld -m i386pep --shared --entry 0 -o ${path.join(system32, name)} exports.def shim.obj ${kernel32}`;
  };

  try {
    const source = Object.entries(REPLACED).flatMap(([name, body]) => [`.globl shim${name}`, `shim${name}:`, ...body]);
    await run({ input: `${source.join('\n')}\n` })`as --64 -o shim.o`;
    await run`objcopy --output-target pe-x86-64 shim.o shim.obj`;
    const names = await exportedNames(kernel32);
    await link(SHIM, [
      ...Object.keys(REPLACED).map((name) => `${name} = shim${name}`),
      ...names.filter((name) => !(name in REPLACED)).map((name) => `"${name}" = kernel32.${name}`),
    ]);
    // Build the DLL from which Rust programs get random bytes, as Wine 8 lacks it. Its one function forwards to
    // RtlGenRandom, whose exported name is SystemFunction036.
    await link('bcryptprimitives.dll', ['ProcessPrng = advapi32.SystemFunction036']);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

/**
 * Copies a 64-bit Windows program, and patches the copy to import our winegaps.dll instead of kernel32.dll.
 * @param {string} program
 * @param {string} copy
 */
export function copyWithShim(program, copy) {
  const image = fs.readFileSync(program);
  for (const start of importedNameOffsets(image)) {
    const name = image.toString('latin1', start, image.indexOf(0, start));
    if (name.toLowerCase() === 'kernel32.dll') image.write(SHIM, start, 'latin1');
  }
  fs.mkdirSync(path.dirname(copy), { recursive: true });
  fs.writeFileSync(copy, image, { mode: 0o755 });
  return copy;
}

/** @param {string} dll */
async function exportedNames(dll) {
  const { stdout } = await execa({ env: { LC_ALL: 'C' } })`objdump --private-headers ${dll}`;
  const [table = ''] = stdout.slice(stdout.indexOf('[Ordinal/Name Pointer] Table')).split('\n\n');
  return [...table.matchAll(/^\t\[.* (\w+)$/gm)].map(([, name = '']) => name);
}

/**
 * Where in the file each imported DLL's name is. The layout: https://learn.microsoft.com/windows/win32/debug/pe-format
 * @param {Buffer} image
 */
function* importedNameOffsets(image) {
  const fileHeader = image.readUInt32LE(0x3c) + 4;
  const optionalHeader = fileHeader + 20;
  const sectionTable = optionalHeader + image.readUInt16LE(fileHeader + 16);
  const sections = Array.from({ length: image.readUInt16LE(fileHeader + 2) }, (_, index) => ({
    address: image.readUInt32LE(sectionTable + index * 40 + 12),
    offset: image.readUInt32LE(sectionTable + index * 40 + 20),
  }));
  /** @param {number} field The offset of a field that holds an address in memory. */
  const follow = (field) => {
    const address = image.readUInt32LE(field);
    const section = sections.findLast((each) => each.address <= address);
    return section && section.offset + address - section.address;
  };

  // The import table has 20 bytes for each DLL, and ends with an entry whose name has the address 0.
  for (let entry = follow(optionalHeader + 120); entry !== undefined; entry += 20) {
    const name = follow(entry + 12);
    if (name === undefined) return;
    yield name;
  }
}
