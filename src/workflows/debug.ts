import { causeOf, errorKind } from '../checks/crash.ts';
import type { Finding } from '../checks/finding.ts';
import { variable, type Host } from '../platform/host.ts';
import { sourceStack } from '../platform/source-stack.ts';
import { createMask } from '../report/mask/index.ts';
import { writeLine } from '../report/output.ts';

const MAX_CAUSES = 5;

/** With NARRALEAF_DEBUG=1, prints an error's stack trace. Its message is left out, as it could quote a config file. */
export function printStack(host: Host, error: unknown): void {
  if (variable(host, 'NARRALEAF_DEBUG') !== '1') return;
  writeLine(process.stderr, createMask(host)(stackLines(error, MAX_CAUSES)).join('\n'), host.secrets);
}

export function printCheckStacks(host: Host, findings: readonly Finding[]): void {
  for (const finding of findings) {
    if (finding.id === 'check.crashed') printStack(host, causeOf(finding));
  }
}

function stackLines(error: unknown, causesLeft: number, heading = ''): string[] {
  const kind = `${heading}${errorKind(error)}`;
  if (!(error instanceof Error)) return [kind];
  const causes =
    error.cause !== undefined && causesLeft > 0 ? stackLines(error.cause, causesLeft - 1, 'Caused by ') : [];
  return [kind, ...sourceStack(error).map((place) => `    at ${place}`), ...causes];
}
