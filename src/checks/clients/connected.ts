import type { Server } from '../../clients/resolving/server.ts';
import { OTHER_APP } from '../../model/client-id.ts';
import { SERVER_NAME } from '../../model/of-studio/link.ts';
import type { Check, Found } from '../check.ts';
import { showableName } from '../entry/fault.ts';
import { showableSource } from '../entry/token.ts';
import type { Evidence } from '../evidence.ts';
import { locationOf, workingServer, type JudgedClient } from '../judged-client.ts';
import { judgeProgress, lastAttemptOf } from '../progress/findings.ts';
import { progressFindings } from '../progress/progress.text.ts';
import { progressOf } from '../progress/progress.ts';
import { connectedFindings } from './connected.text.ts';

const findings = [...connectedFindings, ...progressFindings] as const;

type OwnFinding = Found<typeof findings>;
type OkDetails = Extract<OwnFinding, { id: 'client.ok' }>['details'];

export const connectedCheck = { findings, working: checkConnected } satisfies Check;

/**
 * Reports `client.ok` for a client whose config has no fault, and says whether the client has used Studio yet. If the
 * config could not be verified, reports `client.unchecked` instead.
 */
function checkConnected({ state, evidence, everywhere, here }: JudgedClient): OwnFinding[] {
  const server = workingServer(here) ?? workingServer(everywhere);
  // Do not report OK for a client in a container or WSL, since it may not reach Studio even with a correct config.
  if (!server || state.client.runsInContainerOrWsl?.(state.reader, here.folderView.folder)) return [];
  const where = locationOf(state, server.top.source);
  const reason = uncheckedReason(server, evidence);
  if (reason) {
    return [{ id: 'client.unchecked', status: 'skipped', ...where, details: { reason }, subject: { state, server } }];
  }

  const { entry } = server;
  // Use the logs to see whether the client has connected or called a tool. Skip this for `OTHER_APP` (any unlisted
  // app), because we do not know the name that it has in Studio's log.
  const progress =
    state.id === OTHER_APP ? undefined : progressOf(state, server, evidence, lastAttemptOf(state, server));
  const stop = progress && judgeProgress(state, server, evidence, progress);
  if (stop?.status === 'fail') return [stop];

  const { seen, seenAt, visits } = progress ?? {};
  const from = entry.kind === 'http' && entry.credential.kind === 'header' ? entry.credential.from : undefined;
  // If the token comes from an environment variable, the report warns that an app opened from its icon may lack that
  // variable. The warning is not needed when an `mcp-remote` entry sets the variable in its own `env`.
  const isOwnVariable = entry.kind === 'http' && entry.wrapper?.launch.env[from?.variable ?? ''] !== undefined;
  const details: OkDetails = {
    transport: transportOf(server),
    waiting: evidence.link.endpoint !== 'serving',
    name: server.name === SERVER_NAME ? undefined : showableName(server.name),
    lastConnected: isoTime(seen === 'called' ? visits?.lastVisit : seenAt),
    seen,
    lastCalled: seen === 'called' ? isoTime(seenAt) : undefined,
    variable: isOwnVariable ? undefined : showableSource(from).variable,
    knownFrom: 'read' in state.client.knownFrom && state.id !== OTHER_APP ? state.client.knownFrom.read : undefined,
  };
  return [{ id: 'client.ok', status: 'ok', ...where, details }, ...(stop ? [stop] : [])];
}

function transportOf({ entry, launch }: Server): OkDetails['transport'] {
  if (launch?.relay) return 'relay';
  if (entry.kind !== 'http') return 'stdio';
  return entry.wrapper ? 'mcp-remote' : 'http';
}

function isoTime(time: number | undefined): string | undefined {
  return time === undefined ? undefined : new Date(time).toISOString();
}

function uncheckedReason(
  { entry, launch, top }: Server,
  { link, behindWsl }: Evidence,
): Extract<OwnFinding, { id: 'client.unchecked' }>['details']['reason'] | undefined {
  if (launch?.relay && behindWsl) return 'wsl';
  if (entry.kind !== 'http') {
    if (entry.kind === 'stdio' && entry.computed) return 'computed-value';
    return launch?.isBridge || launch?.relay ? undefined : 'unknown-command';
  }
  if (behindWsl && !top.source.runsOnWindows) return 'wsl';
  if (link.endpoint === 'refusing') return 'studio-refuses';
  if (link.port === undefined || !link.token) return 'no-studio-settings';
  return entry.computedUrl || entry.credential.kind === 'computed' ? 'computed-value' : undefined;
}
