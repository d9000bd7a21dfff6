import type { StudioState } from '../../studio/observe.ts';
import type { Check, Found } from '../check.ts';
import { studioCopyFindings } from './package-copy.text.ts';

export const studioCopyCheck = { findings: studioCopyFindings, studio: checkPackageCopy } satisfies Check;

/**
 * Warns if Windows keeps a private copy of Studio's settings file for Claude Desktop. It is not a failure, because
 * Claude Desktop may not use the copy: our only evidence that it does is users' reports.
 */
function checkPackageCopy({ packageCopy }: StudioState): Found<typeof studioCopyFindings>[] {
  if (!packageCopy) return [];
  const { file, keys } = packageCopy;
  return [{ id: 'studio.package-copy', status: 'warn', file, details: { keys: [...keys] } }];
}
