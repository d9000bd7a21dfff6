import { describe, expect, it } from 'vitest';
import { mendConfig } from '../../src/config-file/mend.ts';
import { readConfig } from '../../src/config-file/read.ts';
import { inCodePage, lines, SYNTAXES, utf16be, utf16le } from './samples.ts';

const VALUE = { servers: { 作者: { command: 'C:\\Users\\作者\\Studio.exe', args: ['--mcp-stdio'] } } };
const TEXTS = {
  json: `${JSON.stringify(VALUE, null, 2)}\n`,
  toml: lines('[servers."作者"]', "  command = 'C:\\Users\\作者\\Studio.exe'", '  args = ["--mcp-stdio"]'),
};

const LAYOUTS = {
  'as it is': (text) => text,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'mixed line ends': (text) => text.replace('\n', '\r\n'),
  'no final newline': (text) => text.trimEnd(),
  'blank lines around it': (text) => `\n\n${text}\n \n`,
  tabs: (text) => text.replaceAll('  ', '\t'),
  'spaces at line ends': (text) => text.replaceAll('\n', ' \t\n'),
};

const OTHER_ENCODINGS = [
  ['UTF-16LE', (text) => utf16le(`\uFEFF${text}`)],
  ['UTF-16LE', utf16le],
  ['UTF-16BE', (text) => utf16be(`\uFEFF${text}`)],
  ['UTF-16BE', utf16be],
  ['CP932', (text) => inCodePage('CP932', text)],
  ['GBK', (text) => inCodePage('GBK', text)],
];

describe.each(Object.entries(SYNTAXES))('a %s file', (_, syntax) => {
  describe.each(Object.entries(LAYOUTS))('saved with %s', (_name, layOut) => {
    const text = layOut(TEXTS[syntax.format]);

    it('reads the same in UTF-8', () => {
      expect(readConfig(Buffer.from(text), syntax)).toEqual({ ok: true, value: VALUE });
    });

    it('reads the same with a BOM, or loses the BOM alone', () => {
      const bytes = Buffer.from(`\uFEFF${text}`);
      expect(readConfig(bytes, syntax).value).toEqual(syntax.bom ? VALUE : undefined);
      expect(mendConfig(bytes, syntax)?.bytes.toString()).toBe(syntax.bom ? undefined : text);
    });

    it('has any other encoding named, and mended to the same text', () => {
      for (const [encoding, save] of OTHER_ENCODINGS) {
        expect(readConfig(save(text), syntax).damage).toMatchObject({ cause: 'encoding', encoding });
        expect(mendConfig(save(text), syntax).bytes.toString()).toBe(text);
      }
    });
  });
});
