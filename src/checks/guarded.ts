import type { ClientId } from '../model/client-id.ts';
import type { Finding } from '../model/finding.ts';

/** A check that throws becomes a `skipped` finding, so that the rest still run. */
export function guarded(check: string, run: () => Finding[], client?: ClientId): Finding[] {
  try {
    return run();
  } catch (error) {
    return [crashFinding(check, error, client)];
  }
}

/** Only the error's kind is kept: its message could quote a config file. */
export function crashFinding(check: string, error: unknown, client?: ClientId): Finding {
  const kind = error instanceof Error ? ('code' in error ? String(error.code) : error.name) : typeof error;
  return { id: 'check.crashed', status: 'skipped', clients: client && [client], details: { check, error: kind } };
}
