import * as v from 'valibot';
import { textAt, type JsonObject } from '../../../../model/json.ts';
import { SERVER_NAME } from '../../../../model/of-studio/link.ts';
import { defineClient } from '../../../define-client.ts';
import { authorizationIn, disabledWhen, WHOLE_SECONDS } from '../../../dialects/common.ts';
import { invalid, type Credential, type InvalidEntry } from '../../../entry.ts';
import { sentHeader } from '../../../reading/credential.ts';
import { STRING_MAP, STRINGS, transportByType, type Transport } from '../../../reading/dialect.ts';
import { configFiles, files, userSource } from './files.ts';
import { gooseToolUse } from './tool-use.ts';

const KEYS = {
  address: ['uri'],
  headers: 'headers',
  command: 'cmd',
  args: 'args',
  env: 'envs',
  type: 'type',
  folder: 'cwd',
  timeouts: ['timeout'],
} as const;

/** Matches `$NAME` or `${NAME}`. Goose fills these in from the server's `envs` or its keyring, which we never open. */
const REFERENCE = /\$(?<computed>\{\s*[A-Za-z_]\w*\s*\}|[A-Za-z_]\w*)/g;

/** Some Goose versions skip a server's entry that has no name or description, so we always write these fields. */
const REQUIRED = { enabled: true, name: SERVER_NAME, description: 'NarraLeaf Studio' };

/** Goose's desktop app and CLI share their config. We do not search PATH, since an unrelated tool is named `goose`. */
export const goose = defineClient({
  id: 'goose',
  name: 'Goose',
  knownFrom: { read: 'source' },
  files,
  publicNames: {
    projectFolders: ['.goose'],
    pathNames: ['Block', 'goose', 'config', 'config.yaml', 'config.yml', 'permission.yaml'],
    keys: ['extensions', 'name', 'user', 'always_allow', 'ask_before', 'never_allow', 'GOOSE_MODE'],
    variables: ['GOOSE_MODE', 'GOOSE_PATH_ROOT', 'GOOSE_ADDITIONAL_CONFIG_FILES'],
  },
  merge: 'deep',
  dialect: {
    keys: KEYS,
    transport,
    fields: {
      enabled: v.boolean(),
      uri: v.string(),
      headers: STRING_MAP,
      cmd: v.string(),
      args: STRINGS,
      envs: STRING_MAP,
      env_keys: STRINGS,
      available_tools: STRINGS,
      timeout: v.nullable(WHOLE_SECONDS),
    },
    request: { native: true },
    variables: { pattern: REFERENCE, unset: 'literal' },
    override: tokenFromEnvs,
    switchedOff: disabledWhen('enabled', false),
    http: (uri) => ({ ...REQUIRED, type: 'streamable_http', uri }),
    stdio: (cmd, args) => ({ ...REQUIRED, type: 'stdio', cmd, args }),
  },
  sources: ({ host }) => configFiles(host),
  unreadFiles: ({ host }) => [userSource(host, 'config.yml')],
  toolUse: gooseToolUse,
});

function transport(raw: JsonObject): Transport | InvalidEntry {
  if (raw.type === undefined) return invalid('no-type', KEYS.type);
  const found = transportByType(KEYS, raw, { streamable_http: 'http', stdio: 'stdio' });
  const missing = ['enabled', ...(found.kind === 'stdio' ? [KEYS.args] : [])].find((key) => raw[key] === undefined);
  return found.kind === 'invalid' || missing === undefined ? found : invalid('no-address', missing);
}

function tokenFromEnvs(raw: JsonObject): Credential | undefined {
  const [, header] = authorizationIn(raw, KEYS.headers) ?? [];
  if (typeof header !== 'string') return undefined;
  const filled = header.replace(REFERENCE, (whole) => textAt(raw, [KEYS.env, whole.replace(/\W/g, '')]) ?? whole);
  return filled === header || filled.includes('$') ? undefined : sentHeader(filled);
}
