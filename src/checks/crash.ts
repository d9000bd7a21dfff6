import type { ClientId } from '../model/client-id.ts';
import type { Check, Found } from './check.ts';
import { crashFindings } from './crash.text.ts';

type OwnFinding = Found<typeof crashFindings>;

export const crashCheck = { findings: crashFindings } satisfies Check;

export function catchingCrash<Each>(check: string, run: () => Each[], client?: ClientId): (Each | OwnFinding)[] {
  try {
    return run();
  } catch (error) {
    return [crashFinding(check, error, client)];
  }
}

/** Reports a check that threw. The error's message is left out, since it could quote secrets from a config file. */
export function crashFinding(check: string, error: unknown, client?: ClientId): OwnFinding {
  const details = { check, error: errorKind(error) };
  const clients = client === undefined ? undefined : [client];
  const finding: OwnFinding = { id: 'check.crashed', status: 'skipped', clients, details };
  // Attach the error as a non-enumerable `cause`, so that JSON output and copies omit it: it may quote secrets.
  return Object.defineProperty(finding, 'cause', { value: error });
}

export function causeOf(finding: object): unknown {
  return 'cause' in finding ? finding.cause : undefined;
}

export function errorKind(error: unknown): string {
  if (!(error instanceof Error)) return typeof error;
  return 'code' in error ? String(error.code) : error.name;
}
