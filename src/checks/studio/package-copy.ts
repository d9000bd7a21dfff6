import type { StudioState } from '../../studio/observe.ts';
import type { Check, Found } from '../check.ts';
import { studioCopyFindings } from './package-copy.text.ts';

type OwnFinding = Found<typeof studioCopyFindings>;

export const studioCopyCheck = { findings: studioCopyFindings, studio: checkPackageCopy } satisfies Check;

/** Only warns, since the redirection is known from users' reports, and the copy may be an old one that nothing reads. */
function checkPackageCopy({ packageCopy }: StudioState): OwnFinding[] {
  if (!packageCopy) return [];
  return [
    { id: 'studio.package-copy', status: 'warn', file: packageCopy.file, details: { keys: [...packageCopy.keys] } },
  ];
}
