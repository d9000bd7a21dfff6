import type { ClientId } from '../../model/client-id.ts';
import type { Finding } from '../../model/finding.ts';
import type { Evidence } from './evidence.ts';

/** The clients whose files CC Switch rewrites from its own database. */
const MANAGED: readonly ClientId[] = ['claude-code', 'codex', 'opencode', 'gemini'];

/** A warning that a change to these clients may not last. */
export function ccSwitchFindings({ hasCcSwitch }: Evidence, changed: readonly ClientId[]): Finding[] {
  const clients = MANAGED.filter((id) => changed.includes(id));
  return hasCcSwitch && clients.length > 0 ? [{ id: 'client.cc-switch', status: 'warn', clients, details: {} }] : [];
}
