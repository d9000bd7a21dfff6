import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { JSONC, STRICT_JSON, TOML } from '../../src/model/syntax.ts';

/** The syntax of Gemini CLI's settings file: strict JSON, except that comments are allowed. */
export const COMMENTS_ONLY = { ...STRICT_JSON, comments: true };

export const SYNTAXES = { strict: STRICT_JSON, comments: COMMENTS_ONLY, jsonc: JSONC, toml: TOML };

export const utf16le = (text) => Buffer.from(text, 'utf16le');
export const utf16be = (text) => utf16le(text).swap16();

const LABELS = { CP932: 'shift_jis', CP936: 'gbk', CP949: 'euc-kr', CP950: 'big5' };

/** Encodes `text` in a Windows code page such as CP932, using a different library from the code under test. */
export const inCodePage = (name, text) => Buffer.from(createMultibyteEncoder(LABELS[name])(text));

export const lines = (...rows) => `${rows.join('\n')}\n`;
