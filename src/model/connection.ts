/** How an agent app connects to Studio (`--transport`): by HTTP, by Studio's stdio bridge, or by our relay program. */
export const CONNECTIONS = ['http', 'stdio', 'relay'] as const;
export type Connection = (typeof CONNECTIONS)[number];

/**
 * Reasons why `setup` cannot default to our relay (an MCP proxy to Studio):
 * - `shared-file`: other computers may use the config file, and the relay's path does not exist there.
 * - `merged`: the agent app would merge the relay's settings with HTTP settings from another file.
 * - `wsl`: either the app or Studio runs in WSL, but not both.
 * - `cannot-run`: a test start of the relay failed.
 */
export const RELAY_OBSTACLES = ['shared-file', 'merged', 'wsl', 'cannot-run'] as const;
export type RelayObstacle = (typeof RELAY_OBSTACLES)[number];
