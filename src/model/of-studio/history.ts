export const HISTORY_COUNTS = ['starts', 'uncleanExits', 'failedBinds', 'tokenChanges', 'portChanges'] as const;

export type HistoryCount = (typeof HISTORY_COUNTS)[number];

/** How often each event that disconnects agents, such as a Studio restart, has occurred. Zeros are left out. */
export type History = { readonly since: string } & Readonly<Partial<Record<HistoryCount, number>>>;
