/** The ways in which an app can reach Studio, as `--transport` spells them. `stdio` is Studio's own bridge. */
export type Connection = 'http' | 'stdio' | 'relay';

/**
 * Why `setup` does not choose the relay by default. `shared-file`: others may use the config file, and the relay's path
 * exists on one computer only. `merged`: the app merges the entry with an HTTP entry in another file. `wsl`: the app
 * and Studio are on different sides of WSL. `cannot-run`: the relay failed a test start.
 */
export const RELAY_OBSTACLES = ['shared-file', 'merged', 'wsl', 'cannot-run'] as const;
export type RelayObstacle = (typeof RELAY_OBSTACLES)[number];
