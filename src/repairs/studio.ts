import type { Finding } from '../checks/finding.ts';
import type { Fix } from '../model/edit.ts';
import type { StudioState } from '../studio/observe.ts';

export function withStudioFixes(findings: readonly Finding[], studio: StudioState): Finding[] {
  return findings.map((finding) => ({ ...finding, fix: fixFor(finding, studio) }));
}

function fixFor({ id }: Finding, { settingsFile, running }: StudioState): Fix | undefined {
  if (id === 'port.in-use' || id === 'port.reserved') return { kind: 'move-port', byAuthor: running !== 'no' };
  if (id !== 'studio.settings-unreadable' || settingsFile.kind !== 'damaged') return undefined;
  const { target } = settingsFile;
  return settingsFile.encodingOnly && running === 'no'
    ? { kind: 'edit', edits: [{ kind: 'mend', target, encoding: settingsFile.codePage }] }
    : undefined;
}
