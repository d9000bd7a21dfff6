import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

/** Loads the fake Studio's settings file once. Each save rewrites it from memory, so outside edits are lost. */
export function openStore({ profileDir, generation, defaultPort, oldDefaultPort }) {
  const file = path.join(profileDir, 'agent-mcp.json');
  const stored = readStored(profileDir);
  const isOld = !(typeof stored.schemaVersion === 'number' && stored.schemaVersion >= 2);
  const migrated = generation !== 'A' && isOld && stored.port === oldDefaultPort;
  const isPort = Number.isInteger(stored.port) && stored.port >= 1024 && stored.port <= 65_535;
  const usualPort = generation === 'A' ? oldDefaultPort : defaultPort;

  const settings = {
    schemaVersion: generation === 'A' ? 1 : 2,
    enabled: stored.enabled === true,
    allowWrites: stored.allowWrites === true,
    ...(generation === 'A' ? {} : { fullAccess: stored.fullAccess === true }),
    port: isPort && !migrated ? stored.port : usualPort,
    token: typeof stored.token === 'string' && stored.token.length >= 32 ? stored.token : mintToken(),
    url: null,
    allowedImportRoots: listOf(stored.allowedImportRoots).filter((root) => typeof root?.path === 'string'),
    ...(generation === 'A' ? {} : { blockedPluginTools: [...new Set(listOf(stored.blockedPluginTools))] }),
  };

  function update(changes) {
    Object.assign(settings, changes);
    const draft = `${file}.${process.pid}.${randomBytes(4).toString('hex')}.tmp`;
    fs.writeFileSync(draft, `${JSON.stringify(settings, null, 2)}\n`, { mode: 0o600 });
    fs.renameSync(draft, file);
  }

  update({});
  return { settings, update, migrated };
}

/** As in the real Studio, an agent-mcp.json that is unreadable, is invalid or starts with a BOM counts as empty. */
export function readStored(profileDir) {
  try {
    return JSON.parse(fs.readFileSync(path.join(profileDir, 'agent-mcp.json'), 'utf8')) ?? {};
  } catch {
    return {};
  }
}

export function mintToken() {
  return randomBytes(32).toString('base64url');
}

function listOf(value) {
  return Array.isArray(value) ? value : [];
}
