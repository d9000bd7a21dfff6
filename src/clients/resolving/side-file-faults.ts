import type { Damage } from '../../model/damage.ts';
import { SERVER_NAME } from '../../model/of-studio/link.ts';
import type { RefusedSetting } from '../client.ts';
import type { Reader } from '../reading/reader.ts';
import { refusedKeyIn, sideDocument, type SideFile } from '../settings/side-file.ts';
import type { Source } from '../source.ts';
import type { Server } from './server.ts';

/** A side file that the client passes over whole, for its damage or for one key's value. */
export interface IgnoredFile {
  readonly target: SideFile['target'];
  readonly damage?: Damage;
  readonly key?: string;
  /** The token variable that this file defines. The client ignores a faulty file, so the entry gets no token. */
  readonly variable?: string;
}

interface SideFileFaults {
  /** The damaged side files that stop the client. */
  readonly damaged: { readonly source: Source; readonly damage: Damage; readonly bytes?: Buffer }[];
  readonly refusedSetting?: RefusedSetting;
  readonly ignored: IgnoredFile[];
}

export function sideFileFaults(
  reader: Reader,
  sideFiles: readonly SideFile[],
  servers: readonly Server[],
): SideFileFaults {
  const faulty = sideFiles.flatMap((sideFile) => {
    const document = sideDocument(reader, sideFile);
    const key = document.kind === 'parsed' ? refusedKeyIn(document.value, sideFile) : undefined;
    const { damage, bytes } = document.kind === 'damaged' ? document : {};
    return damage || key !== undefined ? [{ ...sideFile, damage, bytes, key }] : [];
  });
  const fatal = faulty.filter(({ whenFaulty }) => whenFaulty === 'fatal');
  const unset = servers.flatMap(({ entry }) =>
    entry.kind === 'http' && entry.credential.kind === 'unset' ? (entry.credential.from.variable ?? []) : [],
  );
  return {
    damaged: fatal.flatMap(({ target, damage, bytes }) =>
      damage ? [{ source: { target, key: [] }, damage, bytes }] : [],
    ),
    refusedSetting: fatal.flatMap(({ target, key }) => (key === undefined ? [] : [{ target, key }]))[0],
    ignored: faulty
      .filter((each) => !fatal.includes(each))
      .flatMap(({ target, damage, key }) => {
        // Without its zero bytes, UTF-16 can be searched for ASCII too.
        const text = (reader.text(target.file) ?? '').replaceAll('\0', '');
        const variable = unset.find((name) => text.includes(`"${name}"`));
        const matters = variable !== undefined || text.toLowerCase().includes(SERVER_NAME);
        return matters ? [{ target, damage, key, variable }] : [];
      }),
  };
}
