// oxlint-disable-next-line no-restricted-imports -- other files must use this file's checked wrapper of `withEdits`
import { draftHost, withEdits, type Draft } from '../../changes/draft.ts';
import { createReader } from '../../clients/reading/reader.ts';
import { editOfNeighbour } from '../../clients/resolving/neighbours.ts';
import type { Edit } from '../../model/edit.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';

/**
 * Adds edits to the planned changes. It refuses an edit that would also change another MCP server in the config file,
 * so every workflow must add its edits through this function.
 */
export function draftEdits(draft: Draft, edits: readonly Edit[], link: StudioLink): ReturnType<typeof withEdits> {
  const refused = editOfNeighbour(createReader(draftHost(draft)), edits, link);
  return refused ? { ok: false, file: refused.target.file, cause: 'not-editable' } : withEdits(draft, edits);
}
