import type { ReportFinding } from './findings.ts';

/** Removes the remedy from each finding that the interactive guide is about to offer to repair itself. */
export function withoutOfferedCommands(findings: readonly ReportFinding[]): ReportFinding[] {
  return findings.map((finding) => (isOffered(finding) ? { ...finding, remedy: undefined } : finding));
}

/** Whether the interactive guide will offer to repair any of these failures or warnings. */
export function hasOfferedRepair(findings: readonly ReportFinding[]): boolean {
  return findings.some((finding) => (finding.status === 'fail' || finding.status === 'warn') && isOffered(finding));
}

function isOffered({ id, status, fixable, clients = [], details }: ReportFinding): boolean {
  if (id === 'client.not-configured') return clients.length > 0;
  if (id === 'client.not-connected') return status === 'fail';
  if (id === 'client.skill-missing') return 'canCopy' in details && details.canCopy === true;
  return fixable && (status === 'fail' || status === 'warn');
}
