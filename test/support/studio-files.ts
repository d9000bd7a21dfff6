import path from 'node:path';

/** Builds a line of Studio's main.log, with a timestamp `minutes` before `now`. */
export function logLine(message, minutes = 5, now = Date.now()) {
  const level = / ok in |connected|listening/.test(message) ? 'INFO' : 'WARN';
  return `${new Date(now - minutes * 60_000).toISOString()} [${level}] [MainProcess] [Agent] ${message}\n`;
}

/** Writes a log file in Studio's data folder. `content` is a string, or an array of lines that end in newlines. */
export function writeLog(home, content, name = 'main.log') {
  return home.write(path.join(home.profileDir, 'logs', name), Array.isArray(content) ? content.join('') : content);
}

/** Builds Studio's plugin registry from `{id: {tools, ...fields}}`. Plugins are enabled and approved by default. */
export function registryOf(plugins) {
  const records = Object.entries(plugins).map(([id, { tools = [], name = id, ...record }]) => {
    const agentTools = tools.map((tool) => ({ name: `${id}.${tool}`, write: false }));
    const manifest = { id, name, version: '1.0.0', contributes: { agentTools } };
    return [id, { pluginId: id, enabled: true, manifest, grantedManifestVersion: '1.0.0', lastError: null, ...record }];
  });
  return { 'plugin.records': Object.fromEntries(records) };
}

export function writeRegistry(home, content) {
  return home.write(path.join(home.profileDir, 'plugins', 'plugin-registry.json'), content);
}
