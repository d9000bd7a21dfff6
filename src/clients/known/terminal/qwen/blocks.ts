import { stringsAt, valueAt, type Json, type JsonObject } from '../../../../model/json.ts';
import { isSamePath, isWithin, pathsOf } from '../../../../platform/paths.ts';
import { pathFromVariable } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import { matchesWildcard } from '../../../reading/wildcard.ts';
import type { Server } from '../../../resolving/server.ts';
import { settingsAt, strongestAt } from '../../../settings/layers.ts';
import { allowListBlock, blockBy } from '../../../settings/server-lists.ts';
import type { Block } from '../../../source.ts';
import { settingsOf, userPath } from './files.ts';

/**
 * Finds what stops Qwen from starting a server. The `mcp.allowed` and `mcp.excluded` lists of all settings files apply.
 * A project's entry needs approval, and overrides the user-level entry even before it is approved.
 */
export function block(reader: Reader, { name, top }: Server, folder?: string): Block | undefined {
  if (folder !== undefined && isDistrusted(reader, folder)) return { reason: 'untrusted' };
  const layers = settingsOf(reader, folder);
  const namesIt = ({ value }: { value: Json }): boolean =>
    stringsAt(value, []).some((pattern) => matchesWildcard(pattern, name, '?'));
  const listed =
    blockBy('listed', settingsAt(layers, 'mcp.excluded').find(namesIt)) ??
    allowListBlock(layers, 'mcp.allowed', namesIt);
  if (listed) return listed;

  if (folder === undefined || top.source.target.scope !== 'project') return undefined;
  const [, record] = Object.entries(approvals(reader)).find(([path]) => isSamePath(reader.host, path, folder)) ?? [];
  const isApproved = valueAt(record, [name, 'status']) === 'approved';
  const isSkipped = strongestAt(layers, 'tools.approvalMode')?.value === 'yolo';
  return isApproved || isSkipped ? undefined : { reason: 'unapproved', file: top.source.target.file };
}

export function approvals({ host, settings }: Reader): JsonObject {
  return settings(pathFromVariable(host, 'QWEN_CODE_MCP_APPROVALS_PATH') ?? userPath(host, 'mcpApprovals.json'));
}

function isDistrusted(reader: Reader, folder: string): boolean {
  const { host } = reader;
  if (strongestAt(settingsOf(reader), 'security.folderTrust.enabled')?.value !== true) return false;
  const file = pathFromVariable(host, 'QWEN_CODE_TRUSTED_FOLDERS_PATH') ?? userPath(host, 'trustedFolders.json');
  const [nearest] = Object.entries(reader.settings(file))
    .map(([path, level]) => ({ level, covered: level === 'TRUST_PARENT' ? pathsOf(host).dirname(path) : path }))
    .filter(({ covered }) => isWithin(host, covered, host.files.realPath(folder)))
    .sort((a, b) => b.covered.length - a.covered.length);
  return nearest === undefined || nearest.level === 'DO_NOT_TRUST';
}
