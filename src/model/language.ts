export const LANGUAGES = ['en', 'ja', 'zh'] as const;

export type Language = (typeof LANGUAGES)[number];

/** One set of messages in every language. */
export type Catalog<Messages> = Readonly<Record<Language, Messages>>;
