import * as v from 'valibot';
import { isList, stringsAt, valueAt, type JsonObject } from '../../../../model/json.ts';
import { RELAY_COMMAND } from '../../../../model/relay-options.ts';
import { variable, type Host } from '../../../../platform/host.ts';
import { inHome, pathsOf } from '../../../../platform/paths.ts';
import { keptByRepairs } from '../../../client-files.ts';
import { defineClient } from '../../../define-client.ts';
import { COMMON_FIELDS, COMMON_KEYS } from '../../../dialects/common.ts';
import { invalid, type Credential } from '../../../entry.ts';
import { homePathFromVariable, sourceMaker } from '../../../places.ts';
import { credentialOf } from '../../../reading/credential.ts';
import { STRINGS, transportOf } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import { FETCH_TIMEOUT_MS } from '../../../reading/request.ts';
import { expand, type ExpansionContext, type VariableSyntax } from '../../../reading/variables.ts';
import type { Server } from '../../../resolving/server.ts';
import type { Source } from '../../../source.ts';
import { hiddenByEntry } from '../../../tools/entry-filter.ts';
import { importedSources, SYNTAX } from './imports.ts';

/** The keys of a server's entry from which MCPorter reads the URL. MCPorter uses the first key that is present. */
const ADDRESS_KEYS = ['baseUrl', 'base_url', 'url', 'serverUrl', 'server_url'];
const HEADER_VARIABLE_KEYS = ['bearerTokenEnv', 'bearer_token_env'];
const TOKEN_KEYS = ['bearerToken', 'bearer_token'];
const FILTERS = [
  { include: 'allowedTools', exclude: 'blockedTools' },
  { include: 'allowed_tools', exclude: 'blocked_tools' },
] as const;
const FILTER_KEYS = FILTERS.flatMap(({ include, exclude }) => [include, exclude]);

const KEYS = {
  ...COMMON_KEYS,
  address: ['url', ...ADDRESS_KEYS.filter((key) => key !== 'url')],
  overrides: [...HEADER_VARIABLE_KEYS, ...TOKEN_KEYS],
  variableNames: HEADER_VARIABLE_KEYS,
  // Remove `lifecycle` when an entry's transport changes. It turns on MCPorter's daemon, which retries timed-out calls
  // and corrupts long results, and so is safe only with `narraleaf relay`.
  others: ['lifecycle'],
} as const;

const VARIABLES: VariableSyntax = {
  pattern: /^\$env:(?<bare>.+)$|\$\{(?<name>[A-Za-z_]\w*)(?::-(?<fallback>[^}]*))?\}/g,
  unset: 'literal',
  fallsBackWhenEmpty: true,
};

const source = sourceMaker('mcporter', SYNTAX, ['mcpServers']);

export const mcporter = defineClient({
  id: 'mcporter',
  name: 'MCPorter',
  knownFrom: { ran: '0.12.3' },
  publicNames: {
    projectFolders: ['config'],
    pathNames: ['mcporter', '.mcporter', 'mcporter.json', 'mcporter.jsonc'],
    keys: ['mcpServers', 'imports', ...FILTER_KEYS],
    variables: ['MCPORTER_CONFIG', 'MCPORTER_CALL_TIMEOUT'],
  },
  program: 'mcporter',
  installPaths: userDirs,
  dialect: {
    keys: KEYS,
    transport(raw) {
      const has = (side: 'include' | 'exclude'): boolean => FILTERS.some((filter) => filter[side] in raw);
      if (has('include') && has('exclude')) return invalid('bad-value', 'allowedTools');
      const urlKey = ADDRESS_KEYS.find((key) => raw[key] !== undefined);
      if (urlKey !== undefined) return { kind: 'http', urlKey };
      return transportOf(KEYS, raw, raw.command === undefined ? 'http' : 'stdio');
    },
    fields: {
      ...COMMON_FIELDS,
      ...v.entriesFromList([...ADDRESS_KEYS, ...KEYS.overrides], v.string()),
      ...v.entriesFromList(FILTER_KEYS, STRINGS),
      command: v.union([v.string(), STRINGS]),
    },
    isFatal: () => true,
    variables: VARIABLES,
    override,
    // Our relay keeps state between tool calls, so `keep-alive` tells MCPorter to reuse one relay process.
    stdio: (command, args) => ({ command, args, ...(args.includes(RELAY_COMMAND) && { lifecycle: 'keep-alive' }) }),
  },
  sources,
  destinations: ({ host }) => ({
    user: firstUserSource(host),
    ...(fileFromVariable(host) === undefined && { project: projectSource(host, host.cwd) }),
  }),
  unreadFiles: ({ host }) =>
    [...userFiles(host), inHome(host, '.config', 'mcporter', 'mcporter.json')].map((file) =>
      keptByRepairs(source('user', file)),
    ),
  toolUse: {
    passedJob: ['relay'],
    endsServerAfterCall,
    // Have our relay split tool results into parts under 8 KiB, the chunk size in which MCPorter reads on macOS.
    // MCPorter corrupts a character that spans two chunks.
    partLimit: { bytes: 6000 },
    projectOfServer,
    callLimit: {
      defaults: 60_000,
      ceilings: { http: FETCH_TIMEOUT_MS },
      configured: ({ host }) => Number(/^[1-9]\d*$/.exec(variable(host, 'MCPORTER_CALL_TIMEOUT') ?? '')) || undefined,
      knownBy: 'measured',
    },
    access:
      (_, server) =>
      ({ name }) =>
        FILTERS.map((filter) => hiddenByEntry(server, filter, name)).find(Boolean) ?? { verdict: 'allowed' },
  },
  connectionTest: {
    args: ['list', 'narraleaf', '--json', '--no-oauth'],
    env: () => ({}),
    connects: (stdout) => /"status": "(\w+)"/.exec(stdout)?.[1]?.startsWith('ok'),
  },
});

function endsServerAfterCall({ name, raw }: Server, { host }: Reader): boolean {
  const isListed = (list = ''): boolean =>
    list.split(',').some((each) => ['*', name.toLowerCase()].includes(each.trim().toLowerCase()));
  if (isListed(variable(host, 'MCPORTER_KEEPALIVE'))) return false;
  if (isListed(variable(host, 'MCPORTER_DISABLE_KEEPALIVE') ?? variable(host, 'MCPORTER_NO_KEEPALIVE'))) return true;
  return ![valueAt(raw, ['lifecycle']), valueAt(raw, ['lifecycle', 'mode'])].includes('keep-alive');
}

/** Returns the project folder, given the relay's cwd. MCPorter starts a project's servers in `PROJECT/config`. */
function projectOfServer(host: Host): string {
  const parent = pathsOf(host).dirname(host.cwd);
  return pathsOf(host).dirname(projectSource(host, parent).target.file) === host.cwd ? parent : host.cwd;
}

/** Reads an entry's credential. MCPorter puts `Bearer ` before a literal token, but not before a variable's value. */
function override(raw: JsonObject, around: ExpansionContext): Credential | undefined {
  const key = KEYS.overrides.find((each) => raw[each]);
  const value = key === undefined ? undefined : raw[key];
  if (key === undefined || typeof value !== 'string') return undefined;
  const template = HEADER_VARIABLE_KEYS.includes(key) ? `$env:${value}` : `Bearer ${value}`;
  const credential = credentialOf([['Authorization', expand(template, VARIABLES, around)]]);
  return credential?.kind === 'header' || credential?.kind === 'unset' ? { ...credential, via: [key] } : credential;
}

/**
 * Converts a server entry that uses MCPorter's `executable` key, or has a whole command line in one string, to
 * `command` and `args`. A command line with a backslash is not split, because MCPorter reads a backslash as an escape.
 */
function withPlainCommand(host: Host, raw: JsonObject): JsonObject {
  const { executable, ...others } = raw;
  const line = raw.command ?? executable;
  if (typeof line !== 'string') return raw;
  const isCommandLine = stringsAt(raw, ['args']).length === 0 && /^[^\\]+ [^\\]+$/.test(line) && !host.files.info(line);
  if (!isCommandLine) return { ...others, command: line };
  const words = line.match(/(?:"[^"]*"|'[^']*'|[^ "'])+/g) ?? [];
  const [command = '', ...args] = words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
  return { ...others, command, args };
}

function userDirs(host: Host): string[] {
  const xdg = homePathFromVariable(host, 'XDG_CONFIG_HOME');
  return [...(xdg === undefined ? [] : [pathsOf(host).join(xdg, 'mcporter')]), inHome(host, '.mcporter')];
}

function userFiles(host: Host): string[] {
  return userDirs(host).flatMap((dir) => ['json', 'jsonc'].map((end) => pathsOf(host).join(dir, `mcporter.${end}`)));
}

/** When `MCPORTER_CONFIG` names a file, MCPorter reads no other config of its own. */
function fileFromVariable(host: Host): string | undefined {
  return homePathFromVariable(host, 'MCPORTER_CONFIG');
}

/** MCPorter has several possible user-level config files, and reads only the first that exists. */
function firstUserSource(host: Host): Source {
  const [first = '', ...others] = userFiles(host);
  const file = fileFromVariable(host) ?? [first, ...others].find((each) => host.files.info(each)) ?? first;
  return source('user', file, {
    optional: fileFromVariable(host) === undefined,
    translate: (raw) => withPlainCommand(host, raw),
  });
}

function projectSource(host: Host, folder: string): Source {
  return source('project', pathsOf(host).join(folder, 'config', 'mcporter.json'), {
    folder,
    optional: true,
    translate: (raw) => withPlainCommand(host, raw),
  });
}

function sources(reader: Reader, folder?: string): Source[] {
  const { host } = reader;
  const hasProject = folder !== undefined && fileFromVariable(host) === undefined;
  const own = [firstUserSource(host), ...(hasProject ? [projectSource(host, folder)] : [])];
  const configs = own.map((each) => reader.source(each)).filter(({ kind }) => kind !== 'missing');
  const lists = configs.map((each) => (each.kind === 'parsed' ? valueAt(each.value, ['imports']) : undefined));
  // MCPorter imports other apps' servers unless its config has `imports: []`. A non-empty list only sets the order.
  const wanted = lists.filter((list) => !isList(list) || list.length > 0);
  if (lists.length > 0 && wanted.length === 0) return own;
  return [...importedSources(reader, isList(wanted[0]) ? wanted[0] : [], folder), ...own];
}
