import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { diskFiles } from '../platform/files.ts';
import type { Host } from '../platform/host.ts';
import { relayFolder } from '../platform/relay-copy.ts';
import { removePath } from '../platform/remove.ts';
import { removeEmptyFolders } from './disk.ts';
import { journalFolders } from './journal/all-records.ts';
import { archiveFolder, withJournalLock } from './journal/journal.ts';
import { problemOf, type Problem } from './problem.ts';

/** `uninstall` deletes only files with these names, in case our data folder is a symlink to a shared folder. */
const OWN_NAMES = {
  journal: /^(?:\d{6,12}(?:\.json$|-\d+-)|\.gitignore$)|\.narraleaf-\d+\.tmp$/,
  relay: /^\.?narraleaf/,
};

export interface OwnFolder {
  readonly kind: keyof typeof OWN_NAMES;
  readonly folder: string;
}

export function ownFolders(host: Host): OwnFolder[] {
  const journals = journalFolders(host).map((folder): OwnFolder => ({ kind: 'journal', folder }));
  return [{ kind: 'relay', folder: relayFolder(host) } as const, ...journals].filter(
    ({ folder }) => diskFiles.info(folder)?.kind === 'folder',
  );
}

/**
 * Deletes this program's files in one of its data folders. Returns the reason if that fails, as it does on Windows
 * while an agent app is running our relay.
 */
export async function eraseFolder({ kind, folder }: OwnFolder): Promise<Problem | undefined> {
  const erase = async (): Promise<void> => {
    const archive = archiveFolder(folder);
    for (const each of kind === 'journal' && diskFiles.info(archive) ? [archive, folder] : [folder]) {
      // Use `readdirSync` so that an unreadable folder throws an error, and is not mistaken for an empty one.
      for (const name of readdirSync(each)) if (OWN_NAMES[kind].test(name)) removePath(join(each, name));
    }
  };
  try {
    await (kind === 'journal' ? withJournalLock(folder, erase) : erase());
    removeEmptyFolders([dirname(folder), folder, archiveFolder(folder)]);
    return undefined;
  } catch (error) {
    const problem = problemOf(error);
    return kind === 'relay' && problem === 'permission' && process.platform === 'win32' ? 'locked' : problem;
  }
}
