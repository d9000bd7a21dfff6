import { reportMessages } from '../messages/support/report.ts';
import type { Language } from '../model/language.ts';

const MINUTE_MS = 60_000;

export function ago(language: Language, time: string, now: Date): string {
  const say = reportMessages[language];
  const minutes = Math.floor((now.getTime() - Date.parse(time)) / MINUTE_MS);
  if (Number.isNaN(minutes)) return time;
  if (minutes < 1) return say.justNow;
  if (minutes < 60) return say.minutesAgo(minutes);
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? say.hoursAgo(hours) : say.daysAgo(Math.floor(hours / 24));
}

export function utc(time: string): string {
  return `${time.slice(0, 16).replace('T', ' ')} UTC`;
}
