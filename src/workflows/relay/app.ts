import { DETECTABLE_APPS } from '../../clients/by-hand/index.ts';
import type { Client } from '../../clients/client.ts';
import { CLIENTS, clientsLoggedAs } from '../../clients/index.ts';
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

const NO_RULES: AppRules = { offers: () => true, canFetchParts: () => true, reasonToRefuse: () => undefined };

/** The MCP servers in an agent app's config that start our relay, with the reader of that app's config files. */
interface RelayEntries {
  readonly reader: Reader;
  readonly servers: readonly Server[];
}

export function identifyApp(host: Host, profile: Profile, flags: RelayFlags, name: string): App {
  const client = clientFor(host, profile, flags, name);
  let waitMs: number | undefined;

  function readWaitMs(): number {
    const fallbackMs = flags.waitLimitMs ?? WAIT_LIMIT_SECONDS.default * 1000;
    if (!client) return fallbackMs;
    const { reader, servers } = readRelayEntries(host, profile, client);
    const server = servers.find((each) => hasSameClientFlag(each, flags)) ?? servers[0];
    return server ? relayWaitMs(reader, client, server, flags, reader.host.cwd) : fallbackMs;
  }

  return {
    limits: appLimitsOf(client, flags),
    // Read the app's tool-call timeout only once: the app does not apply a changed timeout until it restarts.
    waitLimitMs: () => (waitMs ??= readWaitMs()),
    readRules: () => (client ? rulesOf(client, readRelayEntries(host, profile, client)) : NO_RULES),
  };
}

export function appIdOf(host: Host, profile: Profile, flags: RelayFlags, name: string): ClientId {
  const app =
    clientFor(host, profile, flags, name) ??
    DETECTABLE_APPS.find(({ id, logName }) => id === flags.client || logName.test(name));
  return app?.id ?? OTHER_APP;
}

/**
 * Works out which agent app started the relay. The clues are the `--client` flag and the `name` that the app reports.
 * They can disagree: when Grok runs an entry from Cursor's config, the flag says Cursor and the name says Grok. We then
 * trust the name, provided that the named app really loads an entry with this `--client` value. The narraleaf.mcpb
 * extension and configs from version 0.2.0 pass no flag.
 */
function clientFor(host: Host, profile: Profile, flags: RelayFlags, name: string): Client | undefined {
  const flagged = CLIENTS.find(({ id }) => id === flags.client);
  if (flagged?.logName.test(name)) return flagged;
  const named = clientsLoggedAs(name);
  if (flags.client === undefined && named.length === 1) return named[0];
  const readsThisEntry = (client: Client): boolean =>
    readRelayEntries(host, profile, client).servers.some((server) => hasSameClientFlag(server, flags));
  return named.find(readsThisEntry) ?? flagged;
}

function hasSameClientFlag({ launch }: Server, flags: RelayFlags): boolean {
  return launch?.relay?.options?.client === flags.client;
}

function startsThisScript(host: Host, { launch }: Server): boolean {
  const { script } = currentInvocation();
  return script !== undefined && launch?.relay !== undefined && isSameRealPath(host, launch.relay.file, script);
}

/**
 * Finds the MCP servers in an agent app's config that start our relay. Most apps start the relay in the open project's
 * folder, so by default the current directory is taken to be the project.
 */
function readRelayEntries(host: Host, { dir, standardDir }: Profile, client: Client): RelayEntries {
  const cwd = client.toolUse?.projectOfServer?.(host) ?? host.cwd;
  const reader = createReader({ ...host, cwd });
  const link = { profileDir: dir, standardProfileDir: standardDir, endpoint: 'absent' } as const;
  const { servers } = viewFromFolder(reader, client, link, cwd);
  // A plugin can also start the relay, and its entry has separate tool permissions, so include such entries. Claude
  // Code runs a plugin's server even if a config file defines a server with the same name.
  const ofPlugins = pluginServers(reader, client, link, cwd).filter((server) => startsThisScript(host, server));
  const own = servers.filter(({ launch }) => launch?.relay);
  return {
    reader,
    servers: [...ofPlugins, ...own.filter((server) => ofPlugins.length === 0 || startsThisScript(host, server))],
  };
}

function rulesOf(client: Client, { reader, servers }: RelayEntries): AppRules {
  const access = client.toolUse?.access;
  if (!access) return NO_RULES;
  const folder = reader.host.cwd;
  // Several server entries may start the relay, and we cannot tell which one did. So obey the tool rules of them all.
  const accesses = servers.map((server) => access(reader, server, folder));
  const isWithheld = (tool: StudioTool): boolean => accesses.some((accessTo) => 'rule' in accessTo(tool));
  const asks = (accessTo: (tool: StudioTool) => ToolAccess, tool: StudioTool): boolean =>
    accessTo(tool).verdict === 'asks';

  return {
    offers: (tool) => !isWithheld(tool),
    canFetchParts: () => servers.every((server) => canFollowUp(reader, client, server, MORE_TOOL, folder)),
    reasonToRefuse(tool, carrier) {
      // We found no entry for the relay in the app's config, so its permission rules are unknown and we refuse the
      // call. This happens, for example, when Codex does not pass CODEX_HOME to the relay.
      if (servers.length === 0) return 'unknown-rules';
      if (isWithheld(tool)) return 'denied';
      // A plugin's entry with its own `cwd` hides which project is open, so we cannot find its permission rules.
      if (servers.some(({ top }) => top.source.startsIn?.(fieldsOf(top)) !== undefined)) return 'unknown-rules';
      return accesses.some((accessTo) => asks(accessTo, tool) && !asks(accessTo, carrier)) ? 'must-ask' : undefined;
    },
  };
}
