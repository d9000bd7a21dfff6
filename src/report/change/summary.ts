import { commandWords, hasCommand, headersOf, isKeyFor, looksLikeEntry } from '../../clients/dialects/any.ts';
import { CLIENTS } from '../../clients/index.ts';
import { isAuthorization } from '../../clients/reading/credential.ts';
import { relayCommandIn } from '../../clients/resolving/relay-launch.ts';
import type { Step } from '../../changes/step.ts';
import { summaryMessages } from '../../messages/changes/summary.ts';
import { isObject, type JsonObject } from '../../model/json.ts';
import type { Language } from '../../model/language.ts';
import { BRIDGE_FLAG } from '../../model/of-studio/link.ts';
import { plainChanges } from '../../messages/plain/changes.ts';

type SummaryKey = keyof (typeof summaryMessages)['en'];

export function summarise(language: Language, step: Step, isPlain = false): string[] {
  return [...new Set(summaryKeysOf(step))].map((key) => {
    // For beginners (`isPlain`), a switch to the relay or bridge is described by its benefit: a lasting connection.
    if (isPlain && (key === 'switch-relay' || key === 'switch-bridge')) return plainChanges[language].lasting;
    return summaryMessages[language][isPlain && key.startsWith('connect-') ? 'connect-http' : key];
  });
}

function summaryKeysOf({ edit, before, after }: Step): SummaryKey[] {
  if (!('path' in edit)) return [];
  if (edit.purpose) return [edit.purpose];
  if (edit.target.owner === 'studio') return edit.path[0] === 'port' ? ['move-studio'] : [];
  const [was, is] = [before, after].map((value) => (isObject(value) && looksLikeEntry(value) ? value : undefined));
  if (!is) return was ? ['disconnect'] : [];
  const transport = transportOf(is);
  if (!was) return [`connect-${transport}`];
  if (transport !== transportOf(was)) return [`switch-${transport}`];

  const client = CLIENTS.find(({ id }) => id === edit.target.owner);
  const changed = Object.keys({ ...was, ...is }).filter((key) => JSON.stringify(was[key]) !== JSON.stringify(is[key]));
  const [old, fresh] = [was, is].map((entry) => headersOf(entry).find(([name]) => isAuthorization(name))?.[1]);
  return changed.map((key): SummaryKey => {
    if (key === client?.toolUse?.callLimit?.setting?.key) return 'wait';
    if (key === client?.dialect.switchedOff?.(was)) return 'switch-on';
    if (isKeyFor('headers', key) && fresh !== undefined && fresh !== old) return old ? 'replace-token' : 'add-token';
    if (!(key in was && key in is)) return 'correct';
    if (isKeyFor('address', key)) return 'address';
    return isKeyFor('command', key) || isKeyFor('args', key) ? 'program' : 'correct';
  });
}

function transportOf(entry: JsonObject): 'http' | 'bridge' | 'relay' {
  const words = hasCommand(entry) ? commandWords(entry) : [];
  if (relayCommandIn(words)) return 'relay';
  return words.includes(BRIDGE_FLAG) ? 'bridge' : 'http';
}
