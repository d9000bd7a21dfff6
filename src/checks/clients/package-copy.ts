import { isDeepStrictEqual } from 'node:util';
import { valueAt, type Json } from '../../model/json.ts';
import { SERVER_NAME } from '../../model/of-studio/link.ts';
import { claudePackageCopy, isRedirected } from '../../platform/windows/claude-package.ts';
import type { Check, Found } from '../check.ts';
import { locationOf, type JudgedClient } from '../judged-client.ts';
import { clientCopyFindings } from './package-copy.text.ts';

export const clientCopyCheck = { findings: clientCopyFindings, client: checkPackageCopy } satisfies Check;

/**
 * Warns if Studio's server entry went into a copy of the app's config that the app never reads. This happens when an
 * agent inside Claude Desktop runs `setup` for another app: Windows redirects the write to Claude Desktop's private
 * storage. The copy is harmless once the app's real config works.
 */
function checkPackageCopy({ state, everywhere }: JudgedClient): Found<typeof clientCopyFindings>[] {
  const { reader } = state;
  const { user } = state.destinations;
  const { file, syntax } = user.target;
  const copy = state.id === 'claude-desktop' ? undefined : claudePackageCopy(reader.host, file);
  if (copy === undefined) return [];
  const entryIn = (path: string): Json | undefined =>
    valueAt(reader.settings(path, syntax), [...user.key, SERVER_NAME]);
  if (entryIn(copy) === undefined) return [];
  const isMissed =
    isRedirected(reader.host, file, copy) || (!everywhere.works && !isDeepStrictEqual(entryIn(copy), entryIn(file)));
  return isMissed ? [{ id: 'client.package-copy', status: 'warn', ...locationOf(state, user), details: { copy } }] : [];
}
