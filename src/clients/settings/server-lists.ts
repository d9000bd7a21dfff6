import { isList, isObject, stringsAt, type Json, type JsonObject } from '../../model/json.ts';
import { matchesWildcard } from '../reading/wildcard.ts';
import type { Server } from '../resolving/server.ts';
import type { Block } from '../source.ts';
import { locationOf, settingsAt, type Layer, type Setting } from './layers.ts';

export function blockBy(reason: Block['reason'], setting: Setting | undefined): Block | undefined {
  return setting && { reason, ...locationOf(setting) };
}

export function listedBlock(layers: readonly Layer[], key: string, name: string): Block | undefined {
  return blockBy(
    'listed',
    settingsAt(layers, key).find(({ value }) => stringsAt(value, []).includes(name)),
  );
}

export function allowListBlock(
  layers: readonly Layer[],
  key: string,
  namesIt: (list: Setting) => boolean,
): Block | undefined {
  const lists = settingsAt(layers, key).filter(({ value }) => isList(value));
  return lists.some(namesIt) ? undefined : blockBy('policy', lists[0]);
}

export function serverPolicyBlock(layers: readonly Layer[], server: Server): Block | undefined {
  const namesIt = ({ value }: Setting): boolean => isList(value) && value.some((rule) => namesServer(rule, server));
  return (
    blockBy('policy', settingsAt(layers, 'deniedMcpServers').find(namesIt)) ??
    allowListBlock(layers, 'allowedMcpServers', namesIt)
  );
}

/** Whether `config` approves a server in a project's `.mcp.json`. Several clients use these Claude Code keys. */
export function approvesProjectServer(config: JsonObject, name: string): boolean {
  return config.enableAllProjectMcpServers === true || stringsAt(config, ['enabledMcpjsonServers']).includes(name);
}

function namesServer(rule: Json, { name, entry }: Server): boolean {
  if (!isObject(rule)) return false;
  if (entry.kind === 'http' && typeof rule.serverUrl === 'string') return matchesWildcard(rule.serverUrl, entry.url);
  if (entry.kind === 'stdio' && isList(rule.serverCommand)) {
    return JSON.stringify(rule.serverCommand) === JSON.stringify([entry.command, ...entry.args]);
  }
  return rule.serverName === name;
}
