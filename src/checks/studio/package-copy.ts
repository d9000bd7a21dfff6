import type { StudioState } from '../../studio/observe.ts';
import type { Check, Found } from '../check.ts';
import { studioCopyFindings } from './package-copy.text.ts';

type OwnFinding = Found<typeof studioCopyFindings>;

export const studioCopyCheck = { findings: studioCopyFindings, studio: checkPackageCopy } satisfies Check;

/**
 * Warns that a packaged Windows app has a private copy of Studio's settings. The copy may be unused, and we know of
 * this redirection only from users' reports, so it is no failure.
 */
function checkPackageCopy({ packageCopy }: StudioState): OwnFinding[] {
  if (!packageCopy) return [];
  return [
    { id: 'studio.package-copy', status: 'warn', file: packageCopy.file, details: { keys: [...packageCopy.keys] } },
  ];
}
