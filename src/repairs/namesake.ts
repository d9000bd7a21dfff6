import type { Reader } from '../clients/reading/reader.ts';
import { leadsToAnotherComputer } from '../clients/resolving/namesake.ts';
import { isOurName } from '../clients/resolving/recognise.ts';
import { isFileEdit, type Consent, type Edit } from '../model/edit.ts';
import { prefixesOf, valueAt } from '../model/json.ts';
import type { StudioLink } from '../model/of-studio/link.ts';

export function namesakeConsents(reader: Reader, edits: readonly Edit[], link: StudioLink): Consent[] {
  return edits.flatMap((edit): Consent[] => {
    if (isFileEdit(edit) || edit.kind === 'mend') return [];
    const { file, syntax } = edit.target;
    const changesNamesake = prefixesOf(edit.path).some(
      (path) =>
        isOurName(path.at(-1) ?? '') && leadsToAnotherComputer(valueAt(reader.settings(file, syntax), path), link),
    );
    return changesNamesake ? [{ kind: 'namesake', file }] : [];
  });
}
