import { CLIENT_IDS } from '../../clients/index.ts';
import { isConnectionKey, isKeyFor } from '../../clients/dialects/any.ts';
import type { KeyPath } from '../../model/json.ts';
import { HIDDEN } from '../../model/secret.ts';
import { BRIDGE_FLAG } from '../../model/of-studio/link.ts';
import { BUILT_IN_TOOLS } from '../../model/of-studio/tools.ts';

const KNOWN_ARGUMENTS = new Set([
  BRIDGE_FLAG,
  '--user-data-dir',
  '--header',
  '--header-file',
  '--transport',
  '--allow-http',
  '--enable-proxy',
  '-y',
  '/c',
  'npx',
  'mcp-remote',
]);
/**
 * Matches a variable reference in a config file: `${V}`, `${env:V}`, `${input:id}`, `{env:V}`, `$V` or `%V%`. A
 * reference with a default value, such as `${V:-abc}`, is not matched, since the default may be a secret.
 */
const REFERENCE = String.raw`\$\{(?:env:|input:)?[A-Za-z_][\w-]{0,30}\}|\{env:\w{1,31}\}|\$[A-Z_][A-Z\d_]{0,30}|%\w{1,31}%`;
const WHOLE_REFERENCE = new RegExp(`^(?:${REFERENCE})$`);
const ADDRESS = new RegExp(
  String.raw`^([a-z]{2,5}://)(?:[^/?#]*@)?((?:[\w.-]+|\[[\da-f:]+\])(?::(?:\d{1,5}|${REFERENCE}))?)(/[^?#@]*)?([?#][^@]*)?$`,
);
const RELAY_ARGUMENT = new RegExp(
  `^(?:relay|--plain-names|--(?:wait-limit|max-tools)(?:=\\d{1,4})?|--client(?:=(?:${CLIENT_IDS.join('|')}))?)$`,
);
const PLAIN_PATH = /^(?:\/[a-z]{0,10}\d?){0,3}$/;
const VARIABLE_NAME = /^[A-Z_][A-Z\d_]{0,30}$/;

export function redactString(keys: KeyPath, text: string): string {
  const [key = '', position = '0'] = keys;
  if (text === '' || WHOLE_REFERENCE.test(text)) return text || '""';
  if (isKeyFor('type', key)) return /^[A-Za-z_-]{1,16}$/.test(text) ? text : HIDDEN;
  if (key === 'lifecycle' && text === 'keep-alive') return text;
  if (isKeyFor('address', key)) return redactAddress(text);
  if (isKeyFor('command', key)) return position === '0' ? redactProgram(text) : redactArgument(text);
  if (isKeyFor('args', key)) return redactArgument(text);
  if (isKeyFor('variableNames', key)) return VARIABLE_NAME.test(text) ? text : HIDDEN;
  return !isConnectionKey(key) && isToolRule(text) ? text : redactCredential(text);
}

/** Whether text is part of a tool permission rule, such as `mcp__narraleaf__*` or `allow`, and so is safe to print. */
function isToolRule(text: string): boolean {
  const rest = text.replace(/^(?:mcp_{1,2})?narraleaf(?:[_/-]{1,2}|$)/i, '');
  return /^(?:\*?|mcp_+\*|allow|approve|ask|deny)$/.test(rest) || BUILT_IN_TOOLS.some(({ name }) => name === rest);
}

function redactCredential(text: string): string {
  const [, scheme, rest = ''] = /^(bearer )(.*)$/is.exec(text) ?? [];
  if (!scheme) return HIDDEN;
  return scheme + (WHOLE_REFERENCE.test(rest) ? rest : HIDDEN);
}

function redactAddress(text: string): string {
  const [, scheme, host, path = '', query] = ADDRESS.exec(text) ?? [];
  if (!scheme) return HIDDEN;
  return `${scheme}${host}${PLAIN_PATH.test(path) ? path : `/${HIDDEN}`}${query ? `?${HIDDEN}` : ''}`;
}

/** Shows a config entry's `command` if it is a name or path. A full command line may hold a token, so it is hidden. */
function redactProgram(text: string): string {
  const name = text.split(/[\\/]/).at(-1) ?? '';
  const isPath = /^(?:[A-Za-z]:)?[\\/]/.test(text) && !/[="]|:\/\/|\s[-/]/.test(text.replace(/^\w:/, ''));
  const isName = /^[^\s=":]+$/.test(name) || /^NarraLeaf Studio(?:\.exe)?$/i.test(name);
  return isName && (isPath || !/[\s=":]/.test(text)) ? text : HIDDEN;
}

function redactArgument(text: string): string {
  if (KNOWN_ARGUMENTS.has(text) || RELAY_ARGUMENT.test(text)) return text;
  if (/[/\\]relay[/\\]narraleaf\.cjs$/.test(text)) return redactProgram(text);
  const flag = text.split('=', 1)[0] ?? '';
  return KNOWN_ARGUMENTS.has(flag) ? `${flag}=${HIDDEN}` : redactAddress(text);
}
