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

/** The names of our own files. Only these are deleted, in case our folder is a link to one with other files in it. */
const OWN_NAMES = {
  journal: /^(?:\d{6,12}(?:\.json$|-\d+-)|\.gitignore$)|\.narraleaf-\d+\.tmp$/,
  relay: /^\.?narraleaf/,
};

/** A data folder of this program, which `uninstall` deletes without a backup. */
export interface OwnFolder {
  readonly kind: keyof typeof OWN_NAMES;
  readonly folder: string;
}

/** This program's own folders that exist: the relay's and the journals'. */
export function ownFolders(host: Host): OwnFolder[] {
  const journals = journalFolders(host).map((folder): OwnFolder => ({ kind: 'journal', folder }));
  return [{ kind: 'relay', folder: relayFolder(host) } as const, ...journals].filter(
    ({ folder }) => diskFiles.info(folder)?.kind === 'folder',
  );
}

/** Deletes our files in the folder, and gives the problem if that fails. Windows locks a relay that is running. */
export async function eraseFolder({ kind, folder }: OwnFolder): Promise<Problem | undefined> {
  const erase = async (): Promise<void> => {
    const archive = archiveFolder(folder);
    for (const each of kind === 'journal' && diskFiles.info(archive) ? [archive, folder] : [folder]) {
      // `diskFiles.list` would take a folder that cannot be listed for an empty one.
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
