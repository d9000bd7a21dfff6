/** How an agent app connects to Studio (`--transport`): by HTTP, by Studio's stdio bridge, or by our relay program. */
export const CONNECTIONS = ['http', 'stdio', 'relay'] as const;
export type Connection = (typeof CONNECTIONS)[number];

/**
 * Reasons why `setup` may not default to our relay (an MCP proxy to Studio). `shared-file`: the config file may be used
 * on other computers, where the relay's path does not exist. `merged`: the agent app would merge the relay's settings
 * with HTTP settings from another file. `wsl`: only one of the app and Studio runs in WSL. `cannot-run`: a test start
 * of the relay failed.
 */
export const RELAY_OBSTACLES = ['shared-file', 'merged', 'wsl', 'cannot-run'] as const;
export type RelayObstacle = (typeof RELAY_OBSTACLES)[number];
