import type { ClientState } from '../clients/observe.ts';
import type { Server } from '../clients/resolving/server.ts';
import { isWritable } from '../clients/source.ts';
import type { ToolRule } from '../clients/tool-use.ts';
import type { ConfigEdit, Edit, Fix } from '../model/edit.ts';

// The fixes in this file change an agent app's tool filters and permission rules. They are applied only after a person
// types yes in a terminal, because an AI agent can run this program too and must not widen its own permissions.

export function liftRuleFix(
  { id }: ClientState,
  { file, key, value, lift = [] }: ToolRule,
  optional: boolean,
): Fix | undefined {
  if (lift.length === 0 || file === undefined || !lift.every(isWritable)) return undefined;
  return {
    kind: 'edit',
    edits: withPurpose(lift, 'lift-rule'),
    consent: { kind: 'lift-rule', client: id, file, key, value, optional },
  };
}

export function preApprovalFix(
  { id, client, reader }: ClientState,
  server: Server,
  folder?: string,
  optional = false,
): Fix | undefined {
  const edits = client.toolUse?.preApproval?.(reader, server, folder) ?? [];
  if (edits.length === 0 || !edits.every(isWritable)) return undefined;
  return {
    kind: 'edit',
    edits: withPurpose(edits, 'pre-approve'),
    consent: { kind: 'pre-approve', client: id, optional },
  };
}

function withPurpose(edits: readonly Edit[], purpose: ConfigEdit['purpose']): Edit[] {
  return edits.map((edit) => ({ ...edit, purpose }));
}
