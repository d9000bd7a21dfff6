export const LANGUAGES = ['en', 'ja', 'zh'] as const;

export type Language = (typeof LANGUAGES)[number];

export type Catalog<Messages> = Readonly<Record<Language, Messages>>;
