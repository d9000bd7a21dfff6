import { callLimitOf, MAX_CALL_MS } from '../../clients/tools/call-limit.ts';
import type { Client } from '../../clients/client.ts';
import type { LogActivity } from '../../studio/log/tail.ts';
import type { Check, Found } from '../check.ts';
import { definitionWith } from '../entry/fault.ts';
import { locationOf, workingServer, type JudgedClient, type JudgedFolder } from '../judged-client.ts';
import { callLimitFindings } from './call-limit.text.ts';
import { obstacleToRelay } from './relay-obstacle.ts';

/** Studio's time limit for a play-test, import or screenshot. A client with a shorter timeout may abandon the call. */
const PLAY_TEST_MS = 180_000;

type OwnFinding = Found<typeof callLimitFindings>;

export const callLimitCheck = { findings: callLimitFindings, working: checkCallLimit } satisfies Check;

function checkCallLimit(client: JudgedClient): OwnFinding[] {
  return [client.here, client.everywhere].flatMap((folder) => limitIn(client, folder) ?? []);
}

function limitIn({ state, evidence }: JudgedClient, judged: JudgedFolder): OwnFinding | undefined {
  const { folder } = judged.folderView;
  const { reader, client } = state;
  const rules = client.toolUse?.callLimit;
  const server = workingServer(judged);
  const limit = server && callLimitOf(reader, client, server, folder);
  if (!rules || !limit || limit.ms > MAX_CALL_MS) return undefined;

  const overBridge = callLimitOf(reader, client, server, folder, 'stdio')?.raisedMs ?? 0;
  const cure = limit.raisedMs > limit.ms ? 'setting' : overBridge > MAX_CALL_MS ? 'bridge' : 'relay';
  const reported = rules.knownBy === 'reported' || undefined;
  const details = {
    seconds: limit.ms / 1000,
    cure,
    reported,
    orSeconds: rules.alsoReportedMs && rules.alsoReportedMs / 1000,
    noRelay: cure === 'setting' ? undefined : obstacleToRelay(state, server, evidence),
    outlasted: outlastedCall(client, evidence.activity, limit.ms),
  } as const;
  const status = !reported && (cure === 'setting' || limit.ms < PLAY_TEST_MS) ? 'warn' : 'note';
  const definition = definitionWith(server, rules.setting && [rules.setting.key]);
  return {
    id: 'client.call-limit',
    status,
    ...locationOf(state, definition.source),
    details,
    subject: { state, server, definitions: [definition], folder },
  };
}

/**
 * Finds the last tool call in Studio's log that took longer than the client's timeout. Studio finishes and logs a call
 * even after the client has given up.
 */
function outlastedCall(
  { logName }: Client,
  { events }: LogActivity,
  limitMs: number,
): OwnFinding['details']['outlasted'] {
  const call = events
    .filter((event) => event.kind === 'call')
    .findLast(({ client = '', code, ms = 0 }) => code === undefined && ms > limitMs && logName.test(client));
  return call && { tool: call.tool, seconds: Math.round((call.ms ?? 0) / 1000), at: new Date(call.at).toISOString() };
}
