import type { Source } from '../../clients/source.ts';
import type { settingsFindings } from '../app/settings.text.ts';
import type { Found } from '../check.ts';
import { locationOf } from '../judged-client.ts';
import type { trialFindings } from './trial.text.ts';
import { skippedTrial, type SkipReason, type Trial } from './trial.ts';

/** The longest tool name that we look for in a client's tool list. Each client shortens longer ones differently. */
const MAX_NAME_LENGTH = 63;
/**
 * The Studio tool that we look for in a client's tool list, to learn which prefix the client adds to tool names. No
 * client has a built-in tool whose name ends in this name.
 */
const MARKER_TOOL = 'agent_status';

/**
 * What `doctor --deep` learned by running a client: whether the client says that it connects (`listing`), the request
 * that it sent to its model (`request`), or a setting that it rejected (`refusal`).
 */
export type TrialAnswer =
  | { readonly kind: 'listing'; readonly connects: boolean }
  | { readonly kind: 'request'; readonly names: readonly string[]; readonly body: string }
  | { readonly kind: 'refusal'; readonly target: Source['target']; readonly key: string };

type OwnFinding = Found<typeof trialFindings> | Found<typeof settingsFindings>;

export function judgeTrial(trial: Trial, answer: TrialAnswer | SkipReason): OwnFinding {
  const { state } = trial;
  if (typeof answer === 'string') return skippedTrial(state, answer);
  if (answer.kind === 'listing') return judgeConnection(trial, answer.connects);
  if (answer.kind === 'request') return judgeRequest(trial, answer.names, answer.body);
  return { id: 'client.setting-refused', status: 'fail', ...locationOf(state, answer), details: { key: answer.key } };
}

function judgeConnection({ state, bridge, works }: Trial, connects: boolean): OwnFinding {
  const clients = [state.id];
  const transport = bridge ? 'stdio' : 'http';
  if (connects !== works) {
    return { id: 'client.disagrees', status: connects ? 'warn' : 'fail', clients, details: { transport, connects } };
  }
  return connects
    ? { id: 'client.deep-ok', status: 'ok', clients, details: { transport } }
    : { id: 'client.agrees', status: 'note', clients, details: { transport } };
}

function judgeRequest(trial: Trial, names: readonly string[], body: string): OwnFinding {
  const { state, bridge, rules, tools, works } = trial;
  const test = state.client.connectionTest;
  const declared = test && 'toolPrefix' in test ? test.toolPrefix(rules.name) : '';
  // Clients put a prefix such as `mcp__narraleaf__` before tool names. The prefix can differ between a client's
  // versions, so it is read from the request that the client sent to its model.
  const prefix = names.find((name) => name.endsWith(MARKER_TOOL))?.slice(0, -MARKER_TOOL.length) ?? declared;
  const isComparable = (tool: string): boolean => prefix.length + tool.length <= MAX_NAME_LENGTH;
  const offered = tools.all.filter((tool) => isComparable(tool) && names.includes(prefix + tool));
  const expected = tools.expected.filter(isComparable);

  // Some clients offer the model no tools until it searches for them. Their request to the model only mentions the
  // tools' names, which still proves that the client connected.
  if (offered.length === 0 && expected.length > 0) return judgeConnection(trial, body.includes(MARKER_TOOL));
  if (!works) return judgeConnection(trial, offered.length > 0);

  const clients = [state.id];
  const details = { transport: bridge ? 'stdio' : 'http', offered: offered.length } as const;
  if (offered.join() !== expected.join()) {
    const mismatch = { ...details, connects: true, expected: expected.length };
    return { id: 'client.disagrees', status: 'warn', clients, details: mismatch };
  }
  return offered.length > 0
    ? { id: 'client.deep-ok', status: 'ok', clients, details }
    : { id: 'client.agrees', status: 'note', clients, details };
}
