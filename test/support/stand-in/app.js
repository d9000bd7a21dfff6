import fs from 'node:fs';
import path from 'node:path';
import { manageAccess } from './access.js';
import { openDocuments } from './documents.js';
import { makeHolds } from './holds.js';
import { mintToken, openStore } from './store.js';

const VERSIONS = { A: '1.4.0', B: '1.5.0', C: '1.6.1', D: '2.0.0' };

/** Stands in for Studio's desktop app. The parent process sends user actions, such as `setPort`, over Node's IPC. */
export async function runApp({ generation = 'D', defaultPort = 47_219, oldDefaultPort = 54_080, ...given }) {
  const options = { generation, defaultPort, oldDefaultPort, ...given };
  const marker = path.join(options.profileDir, 'session.running');
  fs.mkdirSync(options.profileDir, { recursive: true });
  const log = options.log === false ? () => {} : openLog(options.profileDir);
  if (fs.existsSync(marker)) {
    log(
      'WARN',
      '[Crash] The previous session did not shut down cleanly. Anything it had not written to disk was lost.',
    );
  }
  fs.writeFileSync(marker, new Date().toISOString());
  log('INFO', 'App is ready');

  const store = openStore(options);
  const studio = {
    version: options.version ?? VERSIONS[generation],
    wording: options.wording ?? { A: 'oldest', B: 'old' }[generation] ?? 'new',
    stream: options.stream ?? generation !== 'A',
    projects: options.projects ?? [],
    faults: options.faults ?? {},
    delays: options.delays ?? {},
    results: options.results ?? {},
    dialect: options.dialect ?? {},
    refusal: options.refusal,
    oneAtATime: options.oneAtATime,
    holds: makeHolds(),
    documents: openDocuments(options.profileDir),
    settings: store.settings,
    sessions: new Map(),
    streams: new Set(),
    requests: [],
    calls: [],
    log,
  };
  const access = manageAccess(studio, store, options);
  await access.settle();
  log('INFO', 'App initialization completed');

  if (!process.send) return exitWithout(options.executable ?? marker);
  const actions = authorActions(studio, store, access, marker);
  const reply = (id, value) => process.send({ id, value, port: access.port(), token: store.settings.token });
  process.on('disconnect', () => process.exit(0));
  process.on('message', ({ id, action, value }) => {
    void Promise.resolve(actions[action](value)).then((result) => reply(id, result));
  });
  return reply(0);
}

function authorActions(studio, store, access, marker) {
  const change = (changes, line) => {
    store.update(changes);
    if (line) studio.log('INFO', `[Agent] ${line}`);
    return access.settle();
  };
  const announceTools = () => {
    const notice = JSON.stringify({ jsonrpc: '2.0', method: 'notifications/tools/list_changed' });
    for (const stream of studio.streams) stream.write(`event: message\ndata: ${notice}\n\n`);
  };
  return {
    setAccess: (enabled) => change({ enabled }),
    setWrites: (allowWrites) => change({ allowWrites }, `Write access ${allowWrites ? 'allowed' : 'withdrawn'}`),
    setFullAccess: (fullAccess) => change({ fullAccess }, `Full access ${fullAccess ? 'allowed' : 'withdrawn'}`),
    setPort: access.move,
    regenerateToken: () =>
      change({ token: mintToken() }, 'Token replaced; clients with the old one are no longer let in'),
    allowFolder: (folder) =>
      change(
        { allowedImportRoots: [...store.settings.allowedImportRoots, { path: folder }] },
        `The author allowed agents to read ${folder}`,
      ),
    async blockPlugins(blockedPluginTools) {
      await change({ blockedPluginTools }, `Plugin tools switched off for: ${blockedPluginTools.join(', ') || 'none'}`);
      announceTools();
    },
    setProjects(projects) {
      studio.projects = projects;
      announceTools();
    },
    setDelays(delays) {
      studio.delays = delays;
    },
    setResults(results) {
      studio.results = results;
    },
    hold: studio.holds.hold,
    release: studio.holds.release,
    whenHeld: studio.holds.whenHeld,
    setScene: ({ name, rows }) => studio.documents.setScene(name, rows),
    scene: (name) => studio.documents.scene(name),
    variables: () => studio.documents.variables,
    calls: () => studio.calls,
    requests: () => studio.requests,
    sessions: () => [...studio.sessions.values()],
    // Quitting does not write agent-mcp.json, so that file's `url` still names the stopped server.
    quit() {
      studio.log('INFO', 'App is quitting...');
      fs.rmSync(marker);
      process.exit(0);
    },
  };
}

function openLog(profileDir) {
  const file = path.join(profileDir, 'logs', 'main.log');
  fs.mkdirSync(path.dirname(file), { recursive: true });
  return (level, message) =>
    fs.appendFileSync(file, `${new Date().toISOString()} [${level}] [MainProcess] ${message}\n`);
}

/**
 * Exits once `file` is deleted with the test's temporary home. A Studio started by `--mcp-stdio` is detached, so no
 * parent process ends it.
 */
function exitWithout(file) {
  setInterval(() => fs.existsSync(file) || process.exit(0), 100);
}
