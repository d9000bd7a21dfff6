import { DEFAULT_PORT } from '../../model/of-studio/link.ts';
import { looksLikeStudio } from '../../model/of-studio/program.ts';
import type { Host } from '../../platform/host.ts';
import { detectIsolation, mayHaveOwnLoopback, type Isolation } from '../../platform/isolation.ts';
import type { PortRange } from '../../platform/windows/netsh.ts';
import type { Holder } from '../../platform/ports/holder.ts';
import { portRisk } from '../../platform/ports/risk.ts';
import { inspectPort, type PortState } from '../../platform/ports/state.ts';
import type { Profile } from '../profile.ts';
import { lookForStudio, recogniseStudio, type TimeoutForPort, type Presence, type PortPresence } from './recognise.ts';
import { replyLimit } from './reply-limit.ts';
import { limitByPortHolder, mayBeStarting, sessionStart, checkStudioProcess } from '../running.ts';
import { readSettings, type SettingsFile } from '../settings.ts';

/** Timeout for finding which process holds a port. `port` exists to answer that, so it waits longer than `doctor`. */
const LOOKUP_MS = 2500;

type UnseenReason = Isolation['kind'] | 'starting' | 'bind-failed';

type PortUse =
  | { readonly state: 'free' }
  /** `answering` is false when Studio's process occupies the port, but its MCP server did not reply as expected. */
  | { readonly state: 'studio'; readonly answering: boolean; readonly pid?: number }
  | ({ readonly state: 'in-use'; readonly listening: boolean } & Holder)
  | { readonly state: 'reserved'; readonly range?: PortRange }
  | { readonly state: 'unknown'; readonly reason: UnseenReason };

export type PortSurvey = PortUse & {
  readonly port: number;
  readonly studioPort: number;
  readonly settings: 'read' | 'missing' | 'unreadable';
  readonly risk?: { readonly reason: 'dynamic-range' | 'fetch-refuses'; readonly range?: PortRange };
};

export async function surveyPort(host: Host, profile: Profile, asked?: number): Promise<PortSurvey> {
  const file = readSettings(host, profile);
  const settings = file.kind === 'read' ? file.settings : undefined;
  const configured = settings?.port ?? DEFAULT_PORT;
  const port = asked ?? configured;
  const starting = port === configured && settings?.enabled === true && mayBeStarting(host, profile);

  const inspecting = inspectPort(host, port, { bind: !starting, lookupMs: LOOKUP_MS });
  const timeoutFor: TimeoutForPort = async (silent) =>
    silent === port
      ? replyLimit({ ...(await checkStudioProcess(host, profile)), state: await inspecting })
      : limitByPortHolder(host, profile)(silent);
  const sight = async (): Promise<PortPresence> =>
    settings && asked === undefined
      ? lookForStudio(settings, sessionStart(host, profile) !== undefined, timeoutFor)
      : { port, presence: await recogniseStudio(port, timeoutFor) };
  const [sighting, state, risk, isolation] = await Promise.all([
    sight(),
    inspecting,
    portRisk(host, port),
    detectIsolation(host),
  ]);
  // Studio was found on a different port from the one in its settings, so examine the port that it really uses.
  if (sighting.port !== port) return { ...(await surveyPort(host, profile, sighting.port)), studioPort: sighting.port };

  const isRisk = risk.kind === 'dynamic-range' || risk.kind === 'fetch-refuses';
  return {
    port,
    ...useOf(sighting.presence, state, isolation, starting),
    risk: isRisk ? { reason: risk.kind, range: 'range' in risk ? risk.range : undefined } : undefined,
    studioPort: configured,
    settings: settingsState(file),
  };
}

function settingsState({ kind }: SettingsFile): PortSurvey['settings'] {
  if (kind === 'read') return 'read';
  return kind === 'missing' || kind === 'no-profile' ? 'missing' : 'unreadable';
}

function useOf(presence: Presence, state: PortState, isolation: Isolation | undefined, starting: boolean): PortUse {
  const { pid, name, rule }: Holder = state.kind === 'in-use' ? state : {};
  if (presence === 'studio' || looksLikeStudio(name ?? '')) {
    return { state: 'studio', answering: presence === 'studio', pid };
  }
  // WSL or a container may have its own ports, so a check made there says nothing of the port on the host system.
  if (isolation && mayHaveOwnLoopback(isolation)) return { state: 'unknown', reason: isolation.kind };
  switch (state.kind) {
    case 'free':
      return { state: 'free' };
    case 'in-use':
      return { state: 'in-use', listening: state.listening, pid, name, rule };
    case 'reserved':
      return { state: 'reserved', range: state.range };
    case 'blocked':
      return { state: 'unknown', reason: 'sandbox' };
    case 'unknown':
      return { state: 'unknown', reason: starting ? 'starting' : 'bind-failed' };
  }
}
