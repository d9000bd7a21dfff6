export const LANGUAGES = ['en', 'ja', 'zh'] as const;

export type Language = (typeof LANGUAGES)[number];

/** One set of user-facing messages, translated into English, Japanese and Chinese. */
export type Catalog<Messages> = Readonly<Record<Language, Messages>>;
