import { copyEdit } from '../../changes/whole-file.ts';
import { commandWords } from '../../clients/dialects/any.ts';
import { OWN_FILES, type Edit, type FileEdit } from '../../model/edit.ts';
import { isObject } from '../../model/json.ts';
import type { Host } from '../../platform/host.ts';
import { pathsOf } from '../../platform/paths.ts';
import {
  beside,
  copyState,
  versionFileFor,
  RELAY_FILE_NAMES,
  relayCopy,
  relayFolder,
} from '../../platform/relay-copy.ts';
import { launcherFor, nodeBuild } from '../../platform/relay-launcher.ts';

type CopyEdit = FileEdit & { readonly kind: 'copy' };

export function needsRelayCopy(host: Host, edits: readonly Edit[]): boolean {
  const words = edits.flatMap((edit) => {
    if (edit.kind === 'copy') return edit.target.file;
    return edit.kind === 'set' && isObject(edit.value) ? commandWords(edit.value) : [];
  });
  const folder = relayFolder(host);
  return words.some((word) => word.startsWith(folder)) && words.includes(relayCopy(host).file);
}

/**
 * Returns the edits that install our relay, which is a copy of this program in a folder of its own. The list is empty
 * if a newer relay is installed. Returns undefined if this program's own file cannot be read.
 */
export function relayCopyEdits(host: Host): FileEdit[] | undefined {
  const { source, file, node } = relayCopy(host);
  if (copyState(host, file) === 'newer') return [];
  const program = copyEdit(host, source, { file, owner: OWN_FILES });
  if (!program) return undefined;
  return node === undefined
    ? executableEdits(host, file, program.bytes)
    : packageEdits(host, source, file, program.bytes);
}

function executableEdits(host: Host, file: string, bytes: Buffer): FileEdit[] {
  const evenIfSame = host.files.info(file)?.executable === false;
  return [
    { ...ownFile({ file, bytes }), executable: true, evenIfSame },
    ownFile(versionFileFor(file, { size: bytes.length })),
  ];
}

/**
 * The edits that install the relay from this CLI's npm package. The launcher script is written after the files that it
 * loads, so that the relay still starts if an update is interrupted.
 */
function packageEdits(host: Host, source: string, file: string, bundle: Buffer): FileEdit[] {
  const readBesideSource = (name: string): Buffer | undefined => host.files.read(beside(host, source, name)).bytes;
  // A launcher script accepts a V8 code cache only on the Node.js build that generated the script. So when copying from
  // an installed relay, keep its launcher with its cache: our own Node.js may not be the one that made that cache.
  const isCopy = pathsOf(host).basename(source) === RELAY_FILE_NAMES.bundle;
  const cache = readBesideSource(isCopy ? RELAY_FILE_NAMES.cache : `relay-${nodeBuild()}.cache`);
  const launcher = (isCopy && readBesideSource(RELAY_FILE_NAMES.launcher)) || launcherFor(bundle, cache);
  const cacheFile = beside(host, file, RELAY_FILE_NAMES.cache);
  return [
    ownFile({ file: beside(host, file, RELAY_FILE_NAMES.bundle), bytes: bundle }),
    cache
      ? ownFile({ file: cacheFile, bytes: cache })
      : { kind: 'discard', target: { file: cacheFile, owner: OWN_FILES } },
    ownFile({ file, bytes: launcher }),
    ownFile(versionFileFor(file, { size: launcher.length, bundleSize: bundle.length })),
  ];
}

function ownFile({ file, bytes }: { file: string; bytes: Buffer }): CopyEdit {
  return { kind: 'copy', target: { file, owner: OWN_FILES }, bytes, isNeeded: true };
}
