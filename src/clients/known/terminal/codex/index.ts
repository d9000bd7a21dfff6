import * as v from 'valibot';
import type { JsonObject } from '../../../../model/json.ts';
import { RELAY_COMMAND } from '../../../../model/relay-options.ts';
import { inHome, isSamePath } from '../../../../platform/paths.ts';
import { keptByRepairs } from '../../../client-files.ts';
import { defineClient } from '../../../define-client.ts';
import { authorizationIn, disabledWhen } from '../../../dialects/common.ts';
import { invalid, type Credential, type InvalidEntry } from '../../../entry.ts';
import { foldersHolding } from '../../../places.ts';
import { bearerFromVariable, sentHeader } from '../../../reading/credential.ts';
import { STRING_MAP, STRINGS, TABLE, transportOf, type Transport } from '../../../reading/dialect.ts';
import { readVariable, type ExpansionContext } from '../../../reading/variables.ts';
import { installedVersion } from '../../../version.ts';
import { connectionTest } from './connection-test.ts';
import { withDotenv } from './dotenv.ts';
import { configFiles, files, PROJECT_FILE, projectsOf, source, userPath, userSource } from './files.ts';
import { pluginSources } from './plugins.ts';
import { refusedSetting, requirementsBlock, runsInWsl } from './settings.ts';
import { codexToolUse } from './tool-use.ts';

const HTTP_KEYS = ['url', 'bearer_token_env_var', 'http_headers', 'env_http_headers', 'http_headers_helper', 'oauth'];
const STDIO_KEYS = ['command', 'args', 'env', 'env_vars', 'cwd'];
const SECONDS = v.pipe(v.number(), v.minValue(0));
const KEYS = {
  address: ['url'],
  headers: 'http_headers',
  command: 'command',
  args: 'args',
  env: 'env',
  folder: 'cwd',
  login: 'oauth',
  overrides: ['bearer_token_env_var', 'env_http_headers', 'http_headers_helper'],
  variableNames: ['bearer_token_env_var', 'env_http_headers', 'env_vars'],
  others: ['bearer_token'],
  timeouts: ['startup_timeout_sec', 'startup_timeout_ms'],
} as const;

export const codex = defineClient({
  id: 'codex',
  name: 'Codex',
  // The ChatGPT desktop app uses Codex's config files, so `chatgpt` is accepted as a name for Codex.
  aliases: ['chatgpt'],
  knownFrom: { ran: '0.177.3' },
  files,
  publicNames: {
    pathNames: ['OpenAI', 'Codex', 'managed_config.toml', 'requirements.toml'],
    keys: [
      'mcp_servers',
      'mcp_optional_startup_grace_ms',
      'trust_level',
      'approval_policy',
      'approval_mode',
      'plugins',
      'profile',
      'model_provider',
      'model_instructions_file',
      'model_catalog_json',
      'desktop',
      'runCodexInWindowsSubsystemForLinux',
    ],
  },
  managedByCcSwitch: true,
  program: 'codex',
  // We require Codex 0.45 for HTTP servers. In tests, 0.42 refused a `url`, 0.44 did not connect and 0.47 worked.
  versions: { package: '@openai/codex', oldest: { http: '0.45.0' } },
  merge: 'deep',
  dialect: {
    keys: KEYS,
    transport,
    fields: {
      url: v.string(),
      http_headers: STRING_MAP,
      env_http_headers: STRING_MAP,
      bearer_token_env_var: v.string(),
      command: v.string(),
      args: STRINGS,
      env: STRING_MAP,
      enabled: v.boolean(),
      required: v.boolean(),
      startup_timeout_sec: SECONDS,
      startup_timeout_ms: v.pipe(SECONDS, v.integer()),
      tool_timeout_sec: SECONDS,
      oauth: TABLE,
      scopes: STRINGS,
      tools: TABLE,
      default_tools_approval_mode: v.picklist(['auto', 'prompt', 'writes', 'approve']),
      omit_tools_from: STRINGS,
      enabled_tools: STRINGS,
      disabled_tools: STRINGS,
    },
    refusesName: (name) => !/^[\w:@/.-]+$/.test(name) || name === 'codex_apps',
    isFatal: () => true,
    requiredKey: 'required',
    request: { native: true, dropsBadHeaders: true, sendsHost: true, dropsUserinfo: true },
    override,
    switchedOff: disabledWhen('enabled', false),
    // Codex passes few variables to a server, and `narraleaf relay` needs CODEX_HOME to find Codex's config.
    stdio: (command, args) => ({ command, args, ...(args.includes(RELAY_COMMAND) && { env_vars: ['CODEX_HOME'] }) }),
  },
  toolUse: codexToolUse,
  sources: (reader, folder) => [...pluginSources(reader, folder), ...configFiles(reader, folder)],
  unreadFiles: ({ host }) => [
    keptByRepairs(source('user', inHome(host, PROJECT_FILE))),
    ...['config.json', 'mcp.json'].map((name) => userSource(host, name)),
  ],
  folders(reader) {
    // Skip the projects in Codex's config that are only another spelling of the working folder's path.
    const others = Object.keys(projectsOf(reader)).filter((key) => !isSamePath(reader.host, key, reader.host.cwd));
    return foldersHolding(reader.host, others, [PROJECT_FILE]);
  },
  block: requirementsBlock,
  refusedSetting: (reader, folder) => refusedSetting(reader, installedVersion(reader, codex), folder),
  runsInContainerOrWsl: runsInWsl,
  environment: ({ host, text }) => withDotenv(host.env, text(userPath(host, '.env')) ?? ''),
  proxy: {
    variables: ['HTTP_PROXY', 'http_proxy', 'ALL_PROXY', 'all_proxy'],
    exemptions: ['NO_PROXY', 'no_proxy'],
    emptyCounts: ['HTTP_PROXY', 'ALL_PROXY', 'NO_PROXY'],
    understands: ['networks'],
    system: true,
  },
  connectionTest,
});

/** Which transport Codex uses for an entry. It ignores `type`, and rejects an entry that mixes HTTP and stdio keys. */
function transport(raw: JsonObject): Transport | InvalidEntry {
  const kind = raw.command === undefined ? 'http' : 'stdio';
  const chosen = transportOf(KEYS, raw, kind);
  const foreign = [...(kind === 'http' ? STDIO_KEYS : HTTP_KEYS), 'bearer_token'].find((key) => raw[key] !== undefined);
  return chosen.kind === 'invalid' || foreign === undefined ? chosen : invalid('mixed', foreign);
}

function override(raw: JsonObject, { host }: ExpansionContext): Credential | undefined {
  const bearer = bearerFromVariable(raw, 'bearer_token_env_var', host);
  if (bearer) return bearer;
  if (raw.http_headers_helper !== undefined) return { kind: 'computed' };

  const [header, name] = authorizationIn(raw, 'env_http_headers') ?? [];
  if (header === undefined || typeof name !== 'string') return undefined;
  const via = ['env_http_headers', header];
  const { source: from, value } = readVariable(name, host);
  if (value) return sentHeader(value, from, via);
  // If a variable in `env_http_headers` is unset, Codex sends the `Authorization` header from `http_headers`, if any.
  return authorizationIn(raw, KEYS.headers) ? undefined : { kind: 'unset', from, via };
}
