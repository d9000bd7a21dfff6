const MINUTE = 60_000;
const UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(?:s|secs?|seconds?|秒)$/, 1000],
  [/^(?:m|mins?|minutes?|分|分間|分钟)$/, MINUTE],
  [/^(?:h|hrs?|hours?|時間|小时)$/, 60 * MINUTE],
  [/^(?:d|days?|日|日間|天)$/, 24 * 60 * MINUTE],
  [/^(?:w|weeks?|週間?|周)$/, 7 * 24 * 60 * MINUTE],
];
const DURATION_PART = /(\d+(?:\.\d+)?) ?([^\d .]+) ?/gy;
/** Matches a date, with an optional time. The year must come first, because 01/02/2026 is ambiguous. */
const DATE =
  /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[t ]?(\d\d?):(\d\d)(?::(\d\d)(\.\d+)?)? ?(z|utc|[+-]\d\d:?\d\d)?)?$/;

/** Parses a `--since` value such as `30m`, `1h30m` or `2026-11-21 09:15`. A date with no time zone is local time. */
export function parseSince(typed: string, now: Date): Date | undefined {
  const text = typed.normalize('NFKC').trim().toLowerCase();
  const since = parseDate(text) ?? new Date(now.getTime() - parseDuration(text.replace(/ ?(?:ago|前)$/, '')));
  return Number.isNaN(since.getTime()) ? undefined : since;
}

function parseDuration(text: string): number {
  const parts = [...text.matchAll(DURATION_PART)];
  if (text === '' || parts.map(([whole]) => whole).join('') !== text) return Number.NaN;
  const lengthOf = (unit = ''): number => UNITS.find(([names]) => names.test(unit))?.[1] ?? Number.NaN;
  return parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * lengthOf(unit), 0);
}

function parseDate(text: string): Date | undefined {
  const [, year, month = '', day = '', hour = '0', minute = '0', second = '0', fraction = '', zone = ''] =
    DATE.exec(text) ?? [];
  if (year === undefined) return undefined;
  // Rejects an impossible day, since `Date` would turn 30 February into a day in March.
  if (new Date(Date.UTC(Number(year), Number(month) - 1, Number(day))).getUTCDate() !== Number(day)) return undefined;
  const two = (digits: string): string => digits.padStart(2, '0');
  const offset = zone.replace(/^(?:z|utc)$/, 'Z').replace(/(\d\d)(\d\d)$/, '$1:$2');
  return new Date(`${year}-${two(month)}-${two(day)}T${two(hour)}:${two(minute)}:${two(second)}${fraction}${offset}`);
}
