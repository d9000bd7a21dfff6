import { historyMessages } from '../messages/support/history.ts';
import type { Language } from '../model/language.ts';
import { HISTORY_COUNTS, type History } from '../model/of-studio/history.ts';
import { utc } from './time.ts';

export function historyLine(language: Language, history: History): string {
  const say = historyMessages[language];
  const counts = HISTORY_COUNTS.flatMap((name) => (history[name] ? [say[name](history[name])] : []));
  return say.line(utc(history.since), counts.length > 0 ? counts : [say.nothing]);
}
