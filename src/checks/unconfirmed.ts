import type { Client, ClientRule } from '../clients/client.ts';
import type { Finding } from './finding.ts';

/** Downgrades a failure to a warning if it rests on behaviour that we have not confirmed for this client. */
export function asFarAsConfirmed({ unconfirmed = [] }: Client, finding: Finding): Finding {
  const rule = ruleBehind(finding);
  return finding.status === 'fail' && rule && unconfirmed.includes(rule) ? { ...finding, status: 'warn' } : finding;
}

function ruleBehind(finding: Finding): ClientRule | undefined {
  if (finding.subject?.server?.top.source.isExtension) return 'extensions';
  if (finding.id === 'client.shadowed') return 'precedence';
  if (finding.id === 'client.entry-misplaced' && finding.details.problem === 'file') return 'files';
  return finding.id === 'client.disabled' && finding.details.reason === 'switched-off' ? 'switch' : undefined;
}
