import { serve } from './endpoint.js';

/**
 * Starts, stops and moves the fake Studio's MCP server. `generation` is the Studio release to imitate, from A (oldest)
 * to D (current). They differ when the port is taken:
 * - A takes any free port, and updates only `url` in agent-mcp.json.
 * - B and C take another port, and update both `url` and `port`.
 * - D does not start the server.
 */
export function manageAccess(studio, store, { generation, defaultPort, oldDefaultPort }) {
  let server;
  let justMigrated = store.migrated;
  const urlOf = (port) => `http://127.0.0.1:${port}/mcp`;

  async function start() {
    if (server) return;
    const { port } = store.settings;
    const nearby = Array.from({ length: 9 }, (_, index) => defaultPort + 1 + index);
    const fallbacks = { A: [0], B: [...nearby, 0], C: [...nearby, 0], D: [] }[generation];
    try {
      server = await serveOnFirst(studio, [port, ...fallbacks]);
    } catch (error) {
      store.update({ url: null });
      studio.log('WARN', `[Agent] MCP endpoint could not start on port ${port}: ${error.message}`);
      return;
    }
    store.update({ url: urlOf(server.port), ...(generation === 'A' ? {} : { port: server.port }) });
    const moved = justMigrated ? `, moved from the old default port ${oldDefaultPort}` : '';
    studio.log('INFO', `[Agent] MCP endpoint listening on ${urlOf(server.port)}${moved}`);
    justMigrated = false;
  }

  async function stop() {
    if (!server) return;
    await server.close();
    server = undefined;
    store.update({ url: null });
    studio.log('INFO', '[Agent] MCP endpoint stopped');
  }

  /** Changes the MCP server's port. If agent access is on and the new port cannot be bound, nothing changes. */
  async function move(port) {
    if (!store.settings.enabled) return store.update({ port });
    if (server?.port === port) return undefined;
    try {
      const next = await serve(studio, port);
      await server?.close();
      server = next;
    } catch (error) {
      return studio.log(
        'WARN',
        `[Agent] Port ${port} cannot be used (${error.message}); the endpoint stays where it was`,
      );
    }
    store.update({ port, url: urlOf(port) });
    return studio.log('INFO', `[Agent] MCP endpoint moved to ${urlOf(port)}`);
  }

  /** Starts or stops the MCP server to match the `enabled` setting. A failed start is not retried automatically. */
  const settle = () => (store.settings.enabled ? start() : stop());
  return { settle, move, port: () => server?.port ?? store.settings.port };
}

async function serveOnFirst(studio, [port, ...others]) {
  try {
    return await serve(studio, port);
  } catch (error) {
    if (others.length === 0) throw error;
    return serveOnFirst(studio, others);
  }
}
