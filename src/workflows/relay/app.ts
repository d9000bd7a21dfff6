import { FOLLOWED_APPS } from '../../clients/by-hand/index.ts';
import type { Client } from '../../clients/client.ts';
import { CLIENTS } from '../../clients/index.ts';
import { createReader, type Reader } from '../../clients/reading/reader.ts';
import { viewFromFolder } from '../../clients/resolving/folder-view.ts';
import { fieldsOf } from '../../clients/resolving/definitions.ts';
import { pluginServers } from '../../clients/resolving/plugin-servers.ts';
import type { Server } from '../../clients/resolving/server.ts';
import type { ToolAccess } from '../../clients/tool-use.ts';
import { relayWaitMs } from '../../clients/tools/call-limit.ts';
import { appLimitsOf, canFollowUp } from '../../clients/tools/relay-limits.ts';
import { OTHER_APP, type ClientId } from '../../model/client-id.ts';
import type { StudioTool } from '../../model/of-studio/tools.ts';
import { WAIT_LIMIT_SECONDS, type RelayFlags } from '../../model/relay-options.ts';
import { MORE_TOOL } from '../../model/relay-tools.ts';
import type { Host } from '../../platform/host.ts';
import { isSameRealPath } from '../../platform/paths.ts';
import { currentInvocation } from '../../platform/terminal/invocation.ts';
import type { App, AppRules } from '../../relay/app.ts';
import type { Profile } from '../../studio/profile.ts';

/** A client's entries that start the relay, and the files that they were read from. */
interface RelayEntries {
  readonly reader: Reader;
  readonly servers: readonly Server[];
}

/** Gives the relay its app's limits and rules, from the same declarations that `doctor` uses. `name` is what the app calls itself. */
export function identifyApp(host: Host, profile: Profile, flags: RelayFlags, name: string): App {
  const entriesOf = (client: Client): RelayEntries => readRelayEntries(host, profile, client);
  const client = clientFor(flags, name, entriesOf);
  let waitMs: number | undefined;

  function readWaitMs(): number {
    const { reader, servers = [] } = client ? entriesOf(client) : {};
    const server = servers.find(({ launch }) => launch?.relay?.options?.client === flags.client) ?? servers[0];
    if (client && reader && server) return relayWaitMs(reader, client, server, flags, reader.host.cwd);
    return flags.waitLimitMs ?? WAIT_LIMIT_SECONDS.default * 1000;
  }

  return {
    limits: appLimitsOf(client, flags),
    // Read once, as the app does: it keeps the timeout that it started with.
    waitLimitMs: () => (waitMs ??= readWaitMs()),
    readRules: () => rulesOf(client, client && entriesOf(client)),
  };
}

/** The id of the app that started the relay, which may be an app with no config file, or one that we do not know. */
export function appIdOf(host: Host, profile: Profile, flags: RelayFlags, name: string): ClientId {
  const client = clientFor(flags, name, (each) => readRelayEntries(host, profile, each));
  return (
    (client ?? FOLLOWED_APPS.find(({ id, logName }) => id === flags.client || logName.test(name)))?.id ?? OTHER_APP
  );
}

/**
 * `--client` names the app that the entry was written for, but several apps read each other's files: Grok starts Cursor's
 * servers. So an app that gives another name, and reads this entry too, wins. narraleaf.mcpb and entries of version 0.2.0 have no `--client`.
 */
function clientFor(flags: RelayFlags, name: string, entriesOf: (client: Client) => RelayEntries): Client | undefined {
  const flagged = CLIENTS.find(({ id }) => id === flags.client);
  if (flagged?.logName.test(name)) return flagged;
  const named = CLIENTS.filter(({ logName }) => logName.test(name));
  if (flags.client === undefined && named.length === 1) return named[0];
  const readsThisEntry = (client: Client): boolean =>
    entriesOf(client).servers.some(({ launch }) => launch?.relay?.options?.client === flags.client);
  return named.find(readsThisEntry) ?? flagged;
}

function startsThisScript(host: Host, { launch }: Server): boolean {
  const { script } = currentInvocation();
  return script !== undefined && launch?.relay !== undefined && isSameRealPath(host, launch.relay.file, script);
}

/** Most apps start their servers in the folder that they work in, so a project's settings are found from the relay's own. */
function readRelayEntries(host: Host, { dir, standardDir }: Profile, client: Client): RelayEntries {
  const cwd = client.toolUse?.projectOfServer?.(host) ?? host.cwd;
  const reader = createReader({ ...host, cwd });
  const link = { profileDir: dir, standardProfileDir: standardDir, endpoint: 'absent' } as const;
  const { servers } = viewFromFolder(reader, client, link, cwd);
  // Claude Code runs a plugin's server beside an entry of the same name, and has separate rules for each.
  const ofPlugins = pluginServers(reader, client, link, cwd).filter((server) => startsThisScript(host, server));
  const own = servers.filter(({ launch }) => launch?.relay);
  return {
    reader,
    servers: [...ofPlugins, ...own.filter((server) => ofPlugins.length === 0 || startsThisScript(host, server))],
  };
}

function rulesOf(client: Client | undefined, entries: RelayEntries | undefined): AppRules {
  const access = client?.toolUse?.access;
  if (!client || !entries || !access)
    return { offers: () => true, canFetchParts: () => true, objectionTo: () => undefined };
  const { reader, servers } = entries;
  const folder = reader.host.cwd;
  // The relay cannot tell which of several entries started it, so the rules of all of them hold.
  const accesses = servers.map((server) => access(reader, server, folder));
  const isWithheld = (tool: StudioTool): boolean => accesses.some((accessTo) => 'rule' in accessTo(tool));
  const asks = (accessTo: (tool: StudioTool) => ToolAccess, tool: StudioTool): boolean =>
    accessTo(tool).verdict === 'asks';

  return {
    offers: (tool) => !isWithheld(tool),
    canFetchParts: () => servers.every((server) => canFollowUp(reader, client, server, MORE_TOOL, folder)),
    objectionTo(tool, carrier) {
      // An app can start the relay without the variable that leads to its settings, such as CODEX_HOME.
      if (servers.length === 0) return 'unknown-rules';
      if (isWithheld(tool)) return 'denied';
      // A relay that is started in its plugin's folder cannot find the project, whose settings may hold further rules.
      if (servers.some(({ top }) => top.source.startsIn?.(fieldsOf(top)) !== undefined)) return 'unknown-rules';
      return accesses.some((accessTo) => asks(accessTo, tool) && !asks(accessTo, carrier)) ? 'must-ask' : undefined;
    },
  };
}
