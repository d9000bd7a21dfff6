import type { ClientState } from '../clients/observe.ts';
import type { Server } from '../clients/resolving/server.ts';
import { isWritable } from '../clients/source.ts';
import type { ToolRule } from '../clients/tool-use.ts';
import type { ConfigEdit, Edit, Fix } from '../model/edit.ts';

// A client's filters and permission rules change only on a yes typed in a terminal: agents run this program too.

/** Exempts Studio's tools from the client rule that hides them. `optional`: the agent can work without this fix. */
export function liftFix(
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

/** Lets the client run Studio's tools without asking, as Studio's manual advises. */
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
