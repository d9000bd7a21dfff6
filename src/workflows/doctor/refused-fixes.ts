import { crashFinding } from '../../checks/crash.ts';
import type { Finding } from '../../checks/finding.ts';
import type { Edit } from '../../model/edit.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import type { Host } from '../../platform/host.ts';

/** Tries each fix in memory and drops those whose file cannot be edited safely, so the report does not offer them. */
export async function withoutRefusedFixes(
  host: Host,
  findings: readonly Finding[],
  link: StudioLink,
): Promise<readonly Finding[]> {
  if (findings.every((finding) => editsToTry(finding).length === 0)) return findings;
  const { emptyDraft } = await import('../../changes/draft.ts');
  const { draftEdits } = await import('../changing/draft-edits.ts');
  return findings.flatMap((finding) => {
    try {
      const drafted = draftEdits(emptyDraft(host), editsToTry(finding), link);
      // Any cause other than `not-editable` means a damaged file. Keep the fix then, as the damage may be repairable.
      const isRefused = !drafted.ok && drafted.cause === 'not-editable';
      return [isRefused ? { ...finding, fix: undefined, needsHandEdit: true } : finding];
    } catch (error) {
      const [client] = finding.clients ?? [];
      return [finding, crashFinding(client ?? 'studio', error, client)];
    }
  });
}

/**
 * Returns the edits of a finding's fix that are worth trying in memory. Trying is slow, so we do it only for failures
 * and for fixes to YAML files, where anchors (`&name`) often prevent an edit.
 */
function editsToTry({ status, clients, fix }: Finding): readonly Edit[] {
  if (fix?.kind !== 'edit' || !clients) return [];
  const hasYaml = fix.edits.some((edit) => 'path' in edit && edit.target.syntax.format === 'yaml');
  return status === 'fail' || hasYaml ? fix.edits : [];
}
