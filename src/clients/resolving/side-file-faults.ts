import type { Damage } from '../../model/damage.ts';
import { SERVER_NAME } from '../../model/of-studio/link.ts';
import type { RefusedSetting } from '../client.ts';
import type { Reader } from '../reading/reader.ts';
import { refusedKeyIn, sideDocument, type SideFile } from '../settings/side-file.ts';
import type { Source } from '../source.ts';
import type { Server } from './server.ts';

export interface IgnoredFile {
  readonly target: SideFile['target'];
  readonly damage?: Damage;
  readonly key?: string;
  /** The token's environment variable, if this file names it and it is unset because the client ignores the file. */
  readonly variable?: string;
}

interface SideFileFaults {
  readonly damaged: { readonly source: Source; readonly damage: Damage; readonly bytes?: Buffer }[];
  refusedSetting?: RefusedSetting;
  readonly ignored: IgnoredFile[];
}

export function sideFileFaults(
  reader: Reader,
  sideFiles: readonly SideFile[],
  servers: readonly Server[],
): SideFileFaults {
  const unset = servers.flatMap(({ entry }) =>
    entry.kind === 'http' && entry.credential.kind === 'unset' ? (entry.credential.from.variable ?? []) : [],
  );
  const faults: SideFileFaults = { damaged: [], ignored: [] };
  for (const sideFile of sideFiles) {
    const { target } = sideFile;
    const document = sideDocument(reader, sideFile);
    const key = document.kind === 'parsed' ? refusedKeyIn(document.value, sideFile) : undefined;
    const { damage, bytes } = document.kind === 'damaged' ? document : {};
    if (sideFile.whenFaulty === 'fatal') {
      if (damage) faults.damaged.push({ source: { target, key: [] }, damage, bytes });
      if (key !== undefined) faults.refusedSetting ??= { target, key };
    } else if (damage || key !== undefined) {
      // Removing zero bytes lets the search for ASCII names below work on a UTF-16 file too.
      const text = (reader.text(target.file) ?? '').replaceAll('\0', '');
      const variable = unset.find((name) => text.includes(`"${name}"`));
      const matters = variable !== undefined || text.toLowerCase().includes(SERVER_NAME);
      if (matters) faults.ignored.push({ target, damage, key, variable });
    }
  }
  return faults;
}
