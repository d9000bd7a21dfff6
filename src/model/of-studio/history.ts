export const HISTORY_COUNTS = ['starts', 'uncleanExits', 'failedBinds', 'tokenChanges', 'portChanges'] as const;

export type HistoryCount = (typeof HISTORY_COUNTS)[number];

/** Counts of the events that disconnect agents from Studio, such as restarts. A count of 0 is left out. */
export type History = { readonly since: string } & Readonly<Partial<Record<HistoryCount, number>>>;
