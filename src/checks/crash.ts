import type { ClientId } from '../model/client-id.ts';
import type { Check, Found } from './check.ts';
import { crashFindings } from './crash.text.ts';

type OwnFinding = Found<typeof crashFindings>;

export const crashCheck = { findings: crashFindings } satisfies Check;

/** A check that throws becomes a `skipped` finding, so that the rest still run. */
export function guarded<Each>(check: string, run: () => Each[], client?: ClientId): (Each | OwnFinding)[] {
  try {
    return run();
  } catch (error) {
    return [crashFinding(check, error, client)];
  }
}

/**
 * The finding for a check that threw. Only the error's kind is reported, since its message could quote a config file.
 */
export function crashFinding(check: string, error: unknown, client?: ClientId): OwnFinding {
  const details = { check, error: errorKind(error) };
  const finding: OwnFinding = {
    id: 'check.crashed',
    status: 'skipped',
    clients: client === undefined ? undefined : [client],
    details,
  };
  // `cause` is non-enumerable, so the raw error, which may quote a config file, never reaches JSON or a copy.
  return Object.defineProperty(finding, 'cause', { value: error });
}

/** The error behind a finding that `crashFinding` made. */
export function causeOf(finding: object): unknown {
  return 'cause' in finding ? finding.cause : undefined;
}

export function errorKind(error: unknown): string {
  return error instanceof Error ? ('code' in error ? String(error.code) : error.name) : typeof error;
}
