import { randomBytes, randomInt } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';

/** @typedef {Record<string, unknown>} Settings Fields of agent-mcp.json. */

/**
 * Writes agent-mcp.json as Studio leaves it on quitting, with a stale `url`. By default, agents may connect and edit.
 * @param {string} profileDir
 * @param {Settings & {port?: number, token?: string}} [given]
 */
export function writeSettings(profileDir, given = {}) {
  const { port = somePort(), token = randomBytes(32).toString('base64url') } = given;
  const url = `http://127.0.0.1:${port}/mcp`;
  const settings = {
    schemaVersion: 2,
    enabled: true,
    allowWrites: true,
    fullAccess: false,
    port,
    token,
    url: given.enabled === false ? null : url,
    allowedImportRoots: [],
    blockedPluginTools: [],
    ...given,
  };
  const file = path.join(profileDir, 'agent-mcp.json');
  fs.mkdirSync(profileDir, { recursive: true });
  fs.writeFileSync(file, `${JSON.stringify(settings, null, 2)}\n`, { mode: 0o600 });
  return { file, port, token, url };
}

/** @returns {Promise<number>} A port that can be bound now. */
export async function freePort() {
  const port = somePort();
  const server = net.createServer();
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch {
    return freePort();
  }
  await once(server.close(), 'close');
  return port;
}

/** Picks a random port that cannot clash with the OS's ephemeral ports or the ports that `port --free` suggests. */
function somePort() {
  return randomInt(10_100, 19_990);
}
