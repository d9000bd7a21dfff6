import type { Edit } from '../../../../model/edit.ts';
import { objectAt, valueAt } from '../../../../model/json.ts';
import type { Host } from '../../../../platform/host.ts';
import { pathsOf } from '../../../../platform/paths.ts';
import type { Reader } from '../../../reading/reader.ts';
import type { Server } from '../../../resolving/server.ts';
import type { Layer } from '../../../settings/layers.ts';
import { approvesProjectServer, listedBlock, serverPolicyBlock } from '../../../settings/server-lists.ts';
import type { Block, Source } from '../../../source.ts';
import { configDir, isTrustedInside, projectRecord, source, SYNTAX, userFile } from './files.ts';
import { settingsOf } from './settings.ts';

const NEEDS_AUTH_TTL_MS = 15 * 60_000;

export function block(reader: Reader, server: Server, folder?: string): Block | undefined {
  const { name, entry } = server;
  return (
    serverPolicyBlock(settingsOf(reader, folder), server) ??
    (folder === undefined ? undefined : listedBlock([recordLayer(reader, folder)], 'disabledMcpServers', name)) ??
    (entry.kind === 'http' && !entry.wrapper ? needsAuthBlock(reader, name) : undefined)
  );
}

/**
 * Reports a `.mcp.json` server that the user has rejected or not yet approved in Claude Code. Claude Code ignores an
 * approval in a project's settings file until the user trusts that project.
 */
export function approvalBlock(reader: Reader, folder: string, name: string): Block | undefined {
  const record = recordLayer(reader, folder);
  const layers = [...settingsOf(reader, folder), record];
  const rejection = listedBlock(layers, 'disabledMcpjsonServers', name);
  if (rejection) return rejection;
  const mayApprove = ({ target }: Layer): boolean =>
    !['project', 'local'].includes(target.scope) ||
    record.config.hasTrustDialogAccepted === true ||
    (target.file.endsWith('.local.json') && isTrustedInside(reader, folder));
  const isApproved = layers.some((layer) => mayApprove(layer) && approvesProjectServer(layer.config, name));
  return isApproved ? undefined : { reason: 'unapproved' };
}

function recordLayer(reader: Reader, folder: string): Layer {
  return { target: source('local', userFile(reader.host)).target, config: projectRecord(reader, folder) };
}

/** Reports a server that Claude Code skips because of a cached HTTP 401 ("needs login") that has not expired. */
function needsAuthBlock(reader: Reader, name: string): Block | undefined {
  const { file } = needsAuthCache(reader.host);
  const { timestamp, ttlMs } = objectAt(reader.settings(file, SYNTAX), [name]);
  const age = reader.host.now().getTime() - Number(timestamp);
  const isFresh = age >= 0 && age < (typeof ttlMs === 'number' ? ttlMs : NEEDS_AUTH_TTL_MS);
  return isFresh ? { reason: 'needs-auth', file, clear: clearNeedsAuth(reader, name) } : undefined;
}

export function clearNeedsAuth(reader: Reader, name: string): Edit[] {
  const target = needsAuthCache(reader.host);
  const isCached = valueAt(reader.settings(target.file, SYNTAX), [name]) !== undefined;
  return isCached ? [{ kind: 'remove', target, path: [name] }] : [];
}

function needsAuthCache(host: Host): Source['target'] {
  return source('user', pathsOf(host).join(configDir(host), 'mcp-needs-auth-cache.json')).target;
}
