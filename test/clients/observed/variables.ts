import { holding, PROXY, TOKEN, URL } from '../../support/scenario.ts';
import { row, trusting, withEntry } from './rows.ts';

const dotenv = (verdicts, title, files, more) =>
  row(verdicts, title, (client, { http }) =>
    withEntry(client, http(URL, { Authorization: 'Bearer ${NL_KEY}' }), { files, ...more }),
  );
const RIGHT_ENV = `NL_KEY=${TOKEN}\n`;

const variable = (verdicts, value, env = { NL_KEY: TOKEN }) =>
  row(verdicts, `the header "${value}" with ${JSON.stringify(env)}`, (client, { http }) =>
    withEntry(client, http(URL, { Authorization: value }), { env }),
  );

export const VARIABLE_ROWS = [
  // The next two cases run a Claude Code chat, because Claude Code applies a project's `env` setting only in a chat.
  row('n----', "a proxy in a project's settings", (client, { http, user }) => ({
    route: 'claude-session',
    files: trusting(client, 'work', {
      [user]: holding(client, http()),
      'work/.claude/settings.json': { env: { HTTP_PROXY: PROXY } },
    }),
  })),
  dotenv(
    'y----',
    "a variable in a project's settings",
    { 'work/.claude/settings.json': { env: { NL_KEY: TOKEN } } },
    { route: 'claude-session' },
  ),
  dotenv('n--yn', "the folder's .env", { 'work/.env': RIGHT_ENV }),
  row('--n--', "the folder's .env", (client, { http }) =>
    withEntry(client, http(URL, { Authorization: 'Bearer {env:NL_KEY}' }), { files: { 'work/.env': RIGHT_ENV } }),
  ),
  dotenv('---y-', '~/.gemini/.env', { '.gemini/.env': RIGHT_ENV }),
  dotenv('---n-', '~/.gemini/.env behind a nearer .env', { '.gemini/.env': RIGHT_ENV, 'work/.env': 'A=1\n' }),
  dotenv('---y-', 'a .env under a variable that is set', { 'work/.env': 'NL_KEY=old\n' }, { env: { NL_KEY: TOKEN } }),
  row('---n-', "a proxy in the folder's .env", (client, { http }) =>
    withEntry(client, http(), { files: { 'work/.env': 'HTTP_PROXY=@PROXY@\n' } }),
  ),
  row('---n-', 'an untrusted folder whose .env grants trust', (client, { http, user }) => ({
    files: { [user]: holding(client, http()), 'work/.env': 'GEMINI_CLI_TRUST_WORKSPACE=true\n' },
  })),
  variable('n--yy', 'Bearer $NL_KEY'),
  variable('y--yy', 'Bearer ${NL_TOKEN}', { NL_TOKEN: TOKEN }),
  variable('y--yy', `Bearer \${NL_KEY:-${TOKEN}}`, {}),
  variable('n--yn', `Bearer \${NL_KEY:-${TOKEN}}`, { NL_KEY: '' }),
  variable('n--yn', `Bearer ${TOKEN}\${NL_KEY}`, {}),
  variable('y--yy', `Bearer ${TOKEN}\${NL_KEY}`, { NL_KEY: '' }),
  variable('--y--', `Bearer ${TOKEN}{env:NL_KEY}`, {}),
].flat();
