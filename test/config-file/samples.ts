import { JSONC, STRICT_JSON, TOML } from '../../src/model/syntax.ts';

/** Gemini CLI's rules: comments are the only liberty. */
export const COMMENTS_ONLY = { ...STRICT_JSON, comments: true };

export const SYNTAXES = { strict: STRICT_JSON, comments: COMMENTS_ONLY, jsonc: JSONC, toml: TOML };

export const utf16le = (text) => Buffer.from(text, 'utf16le');
export const utf16be = (text) => utf16le(text).swap16();

/** Node.js can decode these code pages but not encode them. */
const CODES = {
  CP932: { 作: '8dec', 者: '8ed2', 表: '955c', ソ: '835c', フ: '8374', ト: '8367', 林: '97d1', 凜: 'eaa3' },
  GBK: { 作: 'd7f7', 者: 'd5df', 小: 'd0a1', 说: 'cbb5', 林: 'c1d6' },
};

export function inCodePage(name, text) {
  return Buffer.concat(
    Array.from(text, (each) => (CODES[name][each] ? Buffer.from(CODES[name][each], 'hex') : Buffer.from(each))),
  );
}

export const lines = (...rows) => `${rows.join('\n')}\n`;
