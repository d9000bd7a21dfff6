import { AUTH, OLD_URL, PORT, STALE, TOKEN, URL } from '../../support/scenario.ts';
import { row, trusting, withConfig, withEntry } from './rows.ts';

const extra = (verdicts, keys) =>
  row(verdicts, `an entry with ${JSON.stringify(keys)}`, (client, { http }) =>
    withEntry(client, { ...http(), ...keys }),
  );
const bridge = (verdicts, keys) =>
  row(verdicts, `a bridge with ${JSON.stringify(keys)}`, (client, forms) => ({
    files: trusting(client, 'work', withEntry(client, { ...forms.bridge, ...keys }).files),
  }));
const headers = (verdicts, given) =>
  row(verdicts, `the headers ${JSON.stringify(given)}`, (client, { http }) => withEntry(client, http(URL, given)));
const address = (verdicts, url) =>
  row(verdicts, `the address "${url}"`, (client, { http }) => withEntry(client, http(url)));
const neighbour = (verdicts, other) =>
  row(verdicts, `a neighbour ${JSON.stringify(other)}`, (client, { http }) =>
    withEntry(client, http(), { neighbours: { other } }),
  );
const beside = (verdicts, settings) =>
  row(verdicts, `a config with ${JSON.stringify(settings)}`, (client, { http, key }) =>
    withConfig(client, { ...settings, [key]: { narraleaf: http() } }),
  );

export const ENTRY_ROWS = [
  extra('yyyyy', { note: 'mine' }),
  extra('yyyyy', { timeout: 20_000 }),
  extra('nynyn', { timeout: '20000' }),
  extra('n-nnn', { timeout: -1 }),
  extra('n-nnn', { timeout: 0 }),
  extra('n-nyn', { timeout: 20_000.5 }),
  extra('n-nyn', { timeout: null }),
  extra('ynnyy', { enabled: false }),
  extra('ynnyy', { enabled: 'true' }),
  extra('yynyn', { disabled: true }),
  extra('--y--', { disabled: 'yes' }),
  extra('--y--', { disabled: true, enabled: true }),
  extra('nnyyy', { oauth: false }),
  extra('nnnyy', { oauth: true }),
  extra('yyyyy', { oauth: {} }),
  extra('ynyyy', { args: [] }),
  extra('ynyyy', { args: 'x' }),
  extra('ynyyy', { env: {} }),
  extra('ynyyy', { env: { A: 1 } }),
  extra('ynyyy', { command: 'missing-program' }),
  extra('--y--', { environment: 5 }),
  extra('ynyyy', { cwd: '/' }),
  extra('nnyyy', { tools: ['*'] }),
  extra('nnyyn', { tools: '*' }),
  extra('y--yy', { description: 5 }),
  extra('---y-', { trust: 'yes' }),
  extra('n----', { alwaysLoad: 'yes' }),
  extra('n----', { headersHelper: 5 }),
  extra('-y---', { startup_timeout_sec: 20.5 }),
  extra('-n---', { startup_timeout_sec: '20' }),
  extra('-n---', { startup_timeout_sec: -1 }),
  extra('-n---', { startup_timeout_ms: '20000' }),
  extra('-n---', { tool_timeout_sec: -1 }),
  extra('-n---', { required: 'yes' }),
  extra('-n---', { disabled_tools: 'x' }),
  extra('-n---', { scopes: 'x' }),
  extra('-n---', { env_vars: [] }),
  extra('-n---', { bearer_token: 'x' }),
  extra('n-nyn', { type: 'HTTP' }),
  extra('y-nyy', { type: 'streamable-http' }),
  extra('n--yn', { type: 'remote' }),
  extra('nynyn', { type: 'stdio' }),
  extra('nynyn', { type: 5 }),
  extra('n-nyn', { type: null }),
  extra('n--yn', { type: 'sse' }),
  ...['stdio', 'remote', 'streamableHttp', 'SSE'].map((type) =>
    row('---y-', `a plain url with the type ${type}`, (client) => withEntry(client, { type, url: URL, headers: AUTH })),
  ),
  row('---yn', 'a url and a command with no type', (client) =>
    withEntry(client, { url: URL, headers: AUTH, command: 'missing-program' }),
  ),
  extra('y----', { tools: [{ name: 'a' }] }),
  extra('-y---', { tools: { a: { approval_mode: 'approve' } } }),
  bridge('yyyyy', {}),
  bridge('y-yny', { tools: ['*'], oauth: false, headers: 5, url: 5 }),
  bridge('n-nnn', { timeout: 'x' }),
  bridge('n-ynn', { env: { A: 1 } }),
  bridge('-n---', { oauth: {} }),

  headers('yyyyy', { authorization: `bearer ${TOKEN}` }),
  headers('yyyyy', { Authorization: ` Bearer  ${TOKEN} ` }),
  headers('ynyyn', { Authorization: `Bearer ${TOKEN}\n` }),
  headers('nnnnn', { 'Authorization ': `Bearer ${TOKEN}` }),
  headers('nynny', { ...AUTH, authorization: AUTH.Authorization }),
  // Codex and Copilot CLI are skipped (`-`): given both `Authorization` and `authorization`, they send one at random.
  headers('n-nn-', { ...AUTH, authorization: STALE.Authorization }),
  headers('n-nn-', { authorization: AUTH.Authorization, ...STALE }),
  headers('nnnyn', { ...AUTH, Host: 'studio.test' }),
  headers('yyyyy', { ...AUTH, Host: `localhost:${PORT}` }),
  headers('nnnnn', { ...AUTH, Origin: 'http://localhost' }),
  headers('nnnnn', { ...AUTH, Origin: '' }),
  headers('nnnnn', { ...AUTH, 'X-Count': 5 }),
  headers('nynny', { ...AUTH, 'X-Name': '作者' }),
  headers('nynnn', { ...AUTH, 'X Name': 'a' }),

  address('yyynn', `http://me:secret@127.0.0.1:${PORT}/mcp`),
  address('yyyyy', `HTTP://LOCALHOST:${PORT}/mcp`),
  address('yyyyn', ` ${URL} `),
  address('nnnnn', `127.0.0.1:${PORT}/mcp`),
  address('yyyyn', `http:/127.0.0.1:${PORT}/mcp`),
  address('yyyyy', `http://127.1:${PORT}/mcp`),
  address('yyyyy', `${URL}/?a=1#b`),
  address('yyyyn', `http://１２７．０．０．１:${PORT}/mcp`),
  row('----n', 'a variable as the port', (client, { http }) =>
    withEntry(client, http('http://127.0.0.1:${NL_PORT}/mcp'), { env: { NL_PORT: PORT } }),
  ),

  neighbour('ynnyy', 'text'),
  neighbour('ynnyy', {}),
  neighbour('y-n-y', null),
  neighbour('ynyyy', { enabled: false }),
  neighbour('yynyy', { url: OLD_URL }),
  neighbour('yynyy', { type: 'http', url: OLD_URL, headers: [] }),
  neighbour('ynn-y', { command: 'missing-program', args: 'x' }),
  neighbour('--n--', { type: 'remote', url: OLD_URL, timeout: 'x' }),
  neighbour('--y--', { type: 'remote', url: OLD_URL, enabled: true, timeout: 'x' }),
  neighbour('--n--', { type: 'remote', url: OLD_URL, headers: { A: '{file:missing.txt}' } }),
  beside('yyyyy', { unknown: 1 }),
  beside('--y--', { mcpServers: {} }),
].flat();
