import { stringsAt, type Json, type JsonObject } from '../../../../model/json.ts';
import { variable } from '../../../../platform/host.ts';
import { isWithin } from '../../../../platform/paths.ts';
import { defineClient } from '../../../define-client.ts';
import { COMMON_KEYS, COMMON_TYPES, disabledWhen, typedHttp, typedStdio } from '../../../dialects/common.ts';
import type { InvalidEntry } from '../../../entry.ts';
import { foldersHolding, skillsIn } from '../../../places.ts';
import { transportByType, transportOf, type Transport } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import { BRACED_OR_BARE } from '../../../reading/variables.ts';
import { definitionsIn, fieldsOf } from '../../../resolving/definitions.ts';
import type { Server } from '../../../resolving/server.ts';
import { locationOf, settingsAt, strongestAt } from '../../../settings/layers.ts';
import {
  accessByLists,
  preApprovalIn,
  asUnconfirmed,
  permissionLists,
  prefixedRules,
} from '../../../settings/rule-lists.ts';
import { blockBy } from '../../../settings/server-lists.ts';
import type { Block } from '../../../source.ts';
import type { AccessByTool } from '../../../tool-use.ts';
import { GEMINI_FILTER, hiddenByEntry } from '../../../tools/entry-filter.ts';
import {
  files,
  LOCAL_SETTINGS,
  PROGRAM,
  SETTINGS,
  settingsOf,
  sources,
  trustedFolders,
  unreadFiles,
  userDir,
  userPath,
  userSource,
} from './files.ts';

// Only `qodercli mcp list` could be tested, because a Qoder chat needs a login. Behaviour that shows only in a chat was
// read from Qoder's code, and is marked `unconfirmed` in this file.

const KEYS = { ...COMMON_KEYS, overrides: ['headersHelper'] } as const;
/** How long, in ms, Qoder waits for a tool call that reports no progress. Studio never reports progress. */
const IDLE_TIMEOUTS_MS = { http: 300_000, stdio: 1_800_000 };

export const qoder = defineClient({
  id: 'qoder',
  name: 'Qoder CLI',
  knownFrom: { ran: '1.1.52' },
  files,
  publicNames: {
    pathNames: [PROGRAM, '.qoder-cn', '.qodercli', '.qoder.json'],
    keys: ['disabledProjectMcpServers', 'alwaysAllow'],
    variables: ['QODER_CONFIG_DIR', 'QODERCN_CONFIG_DIR', 'QODER_CLI_HOME', 'MCP_TOOL_TIMEOUT'],
  },
  program: PROGRAM,
  // Qoder's IDE also uses `~/.qoder`, so that folder alone does not show that Qoder CLI is installed.
  installPaths: (host) => [userPath(host, 'settings.json')],
  logName: /^qodercli/i,
  dialect: {
    keys: KEYS,
    transport,
    variables: { ...BRACED_OR_BARE, unset: 'empty', fallsBackWhenEmpty: true },
    override: (raw) => (raw.headersHelper === undefined ? undefined : { kind: 'computed' }),
    switchedOff: disabledWhen('disabled', true),
    http: typedHttp,
    stdio: typedStdio,
  },
  toolUse: {
    resultLimit: { characters: 50_000, tokens: 25_000, rest: 'in-file', knownBy: 'read' },
    callLimit: {
      defaults: IDLE_TIMEOUTS_MS,
      setting: { key: 'timeout', unitMs: 1 },
      configured: configuredTimeout,
      knownBy: 'read',
    },
    access,
    preApproval: preApprovalIn(userSource),
    skillFolders: ({ host }, folder) => skillsIn(host, [userDir(host), '.agents'], folder, ['.qoder', '.agents']),
  },
  sources,
  unreadFiles,
  folders: (reader) => foldersHolding(reader.host, trustedFolders(reader), [SETTINGS, LOCAL_SETTINGS, '.mcp.json']),
  block,
  connectionTest: {
    args: ['mcp', 'list'],
    env: (home) => ({ QODER_CONFIG_DIR: home }),
    // Qoder is told to trust only the connection test's empty folder, never a folder of the user's.
    settings: (_, folder) => ({ permissions: { trustDirectories: [folder] } }),
    files: { '.env': '' },
    connects: (stdout) => / narraleaf: .* - (.+)\r?\n/.exec(stdout)?.[1]?.startsWith('Connected'),
  },
});

function transport(raw: JsonObject): Transport | InvalidEntry {
  if (raw.type === undefined && raw.url !== undefined) return transportOf(KEYS, raw, 'http');
  return transportByType(KEYS, raw, COMMON_TYPES);
}

function block(reader: Reader, { name, entry, top }: Server, folder?: string): Block | undefined {
  const { host } = reader;
  const layers = settingsOf(reader, folder);
  const namesIt = ({ value }: { value: Json }): boolean =>
    stringsAt(value, []).some((each) => each.trim().toLowerCase() === name.toLowerCase());
  const [excluded, allowed] = [strongestAt(layers, 'mcp.excluded'), strongestAt(layers, 'mcp.allowed')];
  if (excluded && namesIt(excluded)) return blockBy('listed', excluded);
  if (allowed && stringsAt(allowed.value, []).length > 0 && !namesIt(allowed)) return blockBy('policy', allowed);
  if (folder === undefined) return undefined;

  // Qoder was seen to block stdio servers, but not HTTP servers, when it is started in an untrusted folder.
  const isTrusted =
    strongestAt(layers, 'security.folderTrust.enabled')?.value === false ||
    trustedFolders(reader).some((each) => isWithin(host, host.files.realPath(each), host.files.realPath(folder)));
  if (!isTrusted && entry.kind === 'stdio') return { reason: 'untrusted', unconfirmed: true };

  // A project's MCP server needs no approval if the user-level config has a server of the same name.
  if (definitionsIn(reader, userSource(host)).some((each) => each.name === name)) return undefined;
  const rejecting = settingsAt(layers, 'mcp.disabledProjectMcpServers').find(namesIt);
  if (rejecting) return { reason: 'listed', ...locationOf(rejecting), unconfirmed: true };
  const isApproved =
    strongestAt(layers, 'mcp.enableAllProjectMcpServers')?.value === true ||
    settingsAt(layers, 'mcp.enabledProjectMcpServers').some(namesIt);
  return isApproved ? undefined : { reason: 'unapproved', file: top.source.target.file, unconfirmed: true };
}

function configuredTimeout({ host }: Reader, server: Server): number {
  const own = fieldsOf(server).timeout;
  if (typeof own === 'number' && own >= 1000) return own;
  const total = Number(variable(host, 'MCP_TOOL_TIMEOUT'));
  const idle = Number(variable(host, 'QODER_MCP_TOOL_IDLE_TIMEOUT'));
  const usual = server.entry.kind === 'http' && !server.entry.wrapper ? IDLE_TIMEOUTS_MS.http : IDLE_TIMEOUTS_MS.stdio;
  return Math.min(total > 0 ? total : Infinity, idle >= 0 ? idle || Infinity : usual);
}

function access(reader: Reader, server: Server, folder?: string): AccessByTool {
  const ruled = accessByLists(permissionLists(settingsOf(reader, folder)), prefixedRules(server.name));
  const approved = stringsAt(server.raw, ['alwaysAllow']);
  return ({ name }) => {
    const found = hiddenByEntry(server, GEMINI_FILTER, name) ?? ruled(name);
    return asUnconfirmed(found ?? { verdict: approved.includes(name) ? 'allowed' : 'asks' });
  };
}
