import { STATUSES } from '../../src/model/finding.ts';
import { installStudio } from './studio.ts';

/** Windows lists the stand-in as node.exe, so it does not pass for Studio there. */
export const noProcessList = process.platform === 'win32';

/** A right entry for one client, so that whatever fails is Studio's. */
export function connectCursor(home, { port, token }) {
  const narraleaf = { url: `http://127.0.0.1:${port}/mcp`, headers: { Authorization: `Bearer ${token}` } };
  home.write('.cursor/mcp.json', { mcpServers: { narraleaf } });
}

/** Installs Studio, and gives Claude Desktop its bridge. */
export function connectBridge(home, ...args) {
  const narraleaf = { command: installStudio(home), args: ['--mcp-stdio', ...args] };
  home.write(`${home.appData}/Claude/claude_desktop_config.json`, { mcpServers: { narraleaf } });
}

/** Runs the doctor. Gives its report, with the ids under each status and `details(id)`. */
export async function diagnose(home, args = [], options = {}) {
  const { exit, json } = await home.run(['doctor', '--json', ...args], options);
  const idsWith = (wanted) => json.findings.filter(({ status }) => status === wanted).map(({ id }) => id);
  return {
    ...json,
    ...Object.fromEntries(STATUSES.map((status) => [status, idsWith(status)])),
    exit,
    details: (wanted) => json.findings.find(({ id }) => id === wanted)?.details,
  };
}
