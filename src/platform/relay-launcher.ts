import { crc32 } from 'node:zlib';
import { RELAY_FILE_NAMES } from './relay-copy.ts';

export function nodeBuild(): string {
  return `${process.platform}-${process.arch}-${process.version}`;
}

/**
 * Generates the Node.js script that agent apps run to start our relay. The script loads V8's code `cache` only if its
 * checksum, Node.js version and platform are as expected, because a bad cache can crash V8.
 */
export function launcherFor(bundle: Buffer, cache: Buffer | undefined): Buffer {
  const expected = cache ? { node: nodeBuild(), checksum: crc32(cache, crc32(bundle)) } : {};
  return Buffer.from(`// Starts narraleaf-doctor's relay for an agent app. "narraleaf uninstall" removes this folder.
const fs = require('node:fs');
const path = require('node:path');
const vm = require('node:vm');

const EXPECTED = ${JSON.stringify(expected)};

function readCache(bundle) {
  if (EXPECTED.node !== [process.platform, process.arch, process.version].join('-')) return undefined;
  try {
    const { crc32 } = require('node:zlib');
    const cache = fs.readFileSync(path.join(__dirname, '${RELAY_FILE_NAMES.cache}'));
    return crc32(cache, crc32(bundle)) === EXPECTED.checksum ? cache : undefined;
  } catch {
    return undefined;
  }
}

function compile(filename) {
  const bundle = fs.readFileSync(filename);
  return new vm.Script(bundle.toString('latin1'), { filename, cachedData: readCache(bundle) });
}

const bundleFile = path.join(__dirname, '${RELAY_FILE_NAMES.bundle}');
compile(bundleFile).runInThisContext()(module, require, bundleFile, __dirname);
module.exports.main();
`);
}
