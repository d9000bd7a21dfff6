import { describe, expect, it } from 'vitest';
import { mendConfig } from '../../src/config-file/mend.ts';
import { JSONC, STRICT_JSON, TOML } from '../../src/model/syntax.ts';
import { COMMENTS_ONLY, inCodePage, lines, utf16le } from './samples.ts';

const { raw } = String;
const mend = (content, syntax) => mendConfig(Buffer.from(content), syntax);
const causesOf = ({ mends }) => [...new Set(mends.map(({ cause }) => cause))].join(' ');

describe('mending JSON', () => {
  it.each([
    ['bom', '\uFEFF{"a":1}', '{"a":1}'],
    ['empty', '', '{}\n'],
    ['comment', '// top\n{\n  "a": "//", // side\n  /* own\n  line */\n  "b": 2\n}', '{\n  "a": "//",\n  "b": 2\n}'],
    ['trailing-comma', '{"a":[1,],,"b":",}",},', '{"a":[1],"b":",}"}'],
    ['trailing-comma', '{"a":1，}', '{"a":1}'],
    [
      'backslash',
      raw`{"a":"C:\Users\tom\new\run\bin\file\u1234"}`,
      raw`{"a":"C:\\Users\\tom\\new\\run\\bin\\file\\u1234"}`,
    ],
    ['backslash', raw`{"a":"D:\tools\","b":"x\ty"}`, raw`{"a":"D:\\tools\\","b":"x\ty"}`],
    ['backslash', raw`{"a":"C:\\Users\作者"}`, raw`{"a":"C:\\Users\\作者"}`],
    [
      'backslash',
      raw`{"a":["\\nas\share","--dir=%APPDATA%\Studio"]}`,
      raw`{"a":["\\\\nas\\share","--dir=%APPDATA%\\Studio"]}`,
    ],
    ['typographic', '{“mcpServers”：{}，"note":"甲，乙：“丙”"}', '{"mcpServers":{},"note":"甲，乙：“丙”"}'],
    ['typographic', '｛"a”: "b", “c": ［“it’s”、‘d’］｝', '{"a": "b", "c": ["it’s","d"]}'],
    ['invisible', '{\n\u3000"a":\u00A0"\u3000"\u200B\n}', '{\n "a": "\u3000"\n}'],
    ['single-quotes backslash', raw`{'a':'C:\new'}`, raw`{"a":"C:\\new"}`],
    ['unquoted-key', '{mcpServers: {}}', '{"mcpServers": {}}'],
    ['missing-comma', '{\n  "a": {}\n  "b": ["x" "y"]\n}', '{\n  "a": {},\n  "b": ["x", "y"]\n}'],
    ['fence', '```json\r\n{"a":"```"}\r\n```\r\n', '{"a":"```"}\r\n'],
    ['fragment', '"mcpServers": {"a": 1}\n', '{\n"mcpServers": {"a": 1}\n}\n'],
    [
      'fragment',
      '{\n  "a": 1\n}\n"mcpServers": {\n  "b": 2\n}\n',
      '{\n  "a": 1,\n  "mcpServers": {\n    "b": 2\n  }\n}\n',
    ],
    ['concatenated', '{"preferences":{}}\n{"mcpServers":{"n":1}}\n', '{"preferences":{},"mcpServers":{"n":1}}\n'],
    [
      'concatenated',
      '{"m":{"a":1}}{"m":{"a":1,"b":12345678901234567890}}{"c":3}',
      '{"m":{"a":1,"b":12345678901234567890},"c":3}',
    ],
  ])('mends %s in %j', (causes, before, after) => {
    const mended = mend(before, STRICT_JSON);
    expect([causesOf(mended), mended.bytes.toString()]).toEqual([causes, after]);
  });

  it('keeps what the reader tolerates', () => {
    expect(mend('\uFEFF{/* mine */“a”:1,}', JSONC).bytes.toString()).toBe('\uFEFF{/* mine */"a":1,}');
    expect(mend('// mine', COMMENTS_ONLY).bytes.toString()).toBe('// mine\n{}\n');
  });

  it('says so when a merge drops a comment', () => {
    const mended = mend('{"a":1} // kept\n{/* dropped */"b":2}', JSONC);
    expect([causesOf(mended), mended.bytes.toString()]).toEqual(['concatenated comment', '{"a":1,"b":2} // kept']);
  });

  it('makes stacked mends at once, and gives the place and the punctuation of each', () => {
    expect(mendConfig(utf16le('\uFEFF{\r\n"key": “secret”,\r\n}'), STRICT_JSON)).toEqual({
      bytes: Buffer.from('{\r\n"key": "secret"\r\n}'),
      mends: [
        { cause: 'encoding', encoding: 'UTF-16LE' },
        { cause: 'typographic', line: 2, column: 8, from: '“', to: '"' },
        { cause: 'typographic', line: 2, column: 15, from: '”', to: '"' },
        { cause: 'trailing-comma', line: 2, column: 16, from: ',', to: '' },
      ],
    });
  });

  it.each([
    ['is healthy', raw`{"a":"A:\nanswer"}`],
    ['is cut off', '{“a”:1,"mcpServers":{"narral'],
    ['lacks a closing brace, which could go in several places', '{"a":{"b":1,"c":2}'],
    ['has a brace too many', '{"a":{"b":1}},"c":2}'],
    ['has two objects that disagree', '{"a":1}{"a":2}'],
    ['has two different entries of one name', '{"m":{"n":{"url":"u"}}}{"m":{"n":{"command":"c"}}}'],
    ['would lose a section to its pasted twin', '{"m":{"a":1}\n"m":{"b":2}}'],
    ['has a backslash outside a Windows path', raw`{"a":"/Applications/NarraLeaf\ Studio.app"}`],
    ['mixes a real escape into a path', raw`{"a":"C:\\Users\u4f5c\data"}`],
    ['has quotes inside quotes', '{"a":“say “hi” now”}'],
    ['has unescaped quotes in a string', '{"a":["say ""hi"""]}'],
    ['has numbers that may be one', '{"a":[1 200]}'],
    ['has prose around it', 'Add this:\n{"a":1}'],
  ])('leaves alone a file that %s', (_, text) => {
    expect(mend(text, STRICT_JSON)).toBeUndefined();
  });
});

describe('mending TOML', () => {
  const TABLE = lines('[mcp.ours]', 'url = "u"');

  it.each([
    [
      'backslash',
      raw`a = "C:\Users\a\new" # C:\x` + '\n' + raw`b = 'C:\y'`,
      raw`a = "C:\\Users\\a\\new" # C:\x` + '\n' + raw`b = 'C:\y'`,
    ],
    ['typographic', '［a．b］\nc ＝ ［“甲，乙”，‘C:\\y’］ # “kept”', '[a.b]\nc = ["甲，乙",\'C:\\y\'] # “kept”'],
    ['invisible', '\u3000a\u00A0= 1', ' a = 1'],
    ['fence', `a = 1\n\`\`\`toml\n${TABLE}\`\`\`\n`, `a = 1\n${TABLE}`],
    ['line-end', 'a = 1\rb = 2\r', 'a = 1\r\nb = 2\r\n'],
    ['duplicate-key', `${TABLE}\n[mcp."ours"]\nurl='u'\n\n# about b\n[b]\n`, `${TABLE}\n# about b\n[b]\n`],
    ['duplicate-key comment', `${TABLE}[mcp.ours] # again\nurl = "u"\n`, TABLE],
    ['duplicate-key', `[[x]]\n[x.y]\n[[x]]\n[x.y]\n${TABLE}${TABLE}`, `[[x]]\n[x.y]\n[[x]]\n[x.y]\n${TABLE}`],
  ])('mends %s in %j', (causes, before, after) => {
    const mended = mend(before, TOML);
    expect([causesOf(mended), mended.bytes.toString()]).toEqual([causes, after]);
  });

  it.each([
    ['is healthy', TABLE],
    ['is cut off', 'a = “b”\nc = ["d'],
    ['has two different tables of one name', `${TABLE}[mcp.ours]\nurl = "other"\n`],
    ['holds JSON', '{"mcpServers":{}}'],
  ])('leaves alone a file that %s', (_, text) => {
    expect(mend(text, TOML)).toBeUndefined();
  });
});

describe('mending an encoding', () => {
  const latin1 = (text) => Buffer.from(text, 'latin1');

  it.each([
    ['CP932', '作者'],
    ['CP932', '①髙'],
    // In CP932, the characters ソ and 表 both end in byte 0x5C, which is a backslash in ASCII.
    ['CP932', 'ソフト表'],
    ['CP936', '小说作者'],
    ['CP936', '林'],
    // The character 똠 exists in the Korean code page CP949, but not in its subset EUC-KR.
    ['CP949', '소설똠'],
    ['CP950', '許功蓋'],
  ])('converts from %s, when that is the code page of Windows, a file that holds %s', (encoding, name) => {
    const mended = mendConfig(inCodePage(encoding, `{"a":"C:\\Users\\${name}"}`), STRICT_JSON, encoding);
    expect(mended.bytes.toString()).toBe(`{"a":"C:\\\\Users\\\\${name}"}`);
    expect(mended.mends[0]).toEqual({ cause: 'encoding', encoding });
  });

  it.each([
    ['CP1252', 'It\x92s Andr\xe9', 'It’s André'],
    ['CP1251', '\xc8\xe2\xe0\xed', 'Иван'],
  ])('converts from %s', (encoding, saved, text) => {
    expect(mendConfig(latin1(`{"a":"${saved}"}`), STRICT_JSON, encoding).bytes.toString()).toBe(`{"a":"${text}"}`);
  });

  it.each([
    ['no code page is known', inCodePage('CP949', '{"a":"D:/소설/정원"}'), undefined],
    ['the code page of Windows is UTF-8', inCodePage('CP932', '{"a":"作者"}'), 'CP65001'],
    ['a byte is not in the code page', latin1('{"a":"\x8d\xec\x85\x40"}'), 'CP932'],
    ['the text would be saved as other bytes', latin1('{"a":"\x87\x90"}'), 'CP932'],
    ['it also holds UTF-8', Buffer.concat([Buffer.from('{"a":"é",'), latin1('"b":"\xe9"}')]), 'CP1252'],
    ['it is UTF-8 with one bad byte', Buffer.concat([Buffer.from('{"a":"小説'), latin1('\xe9"}')]), 'CP1252'],
    ['its BOM says UTF-8', latin1('\xef\xbb\xbf{"a":"\xe9"}'), 'CP1252'],
    ['it is UTF-16 with no BOM', utf16le('{"a":"é"}'), 'CP1252'],
    ['half of a UTF-16 pair is missing', utf16le('\uFEFF{"a":"\uD83D"}'), 'CP1252'],
    ['UTF-16 ends in half a character', utf16le('\uFEFF{}\n').subarray(0, -1), 'CP1252'],
  ])('converts nothing when %s', (_, bytes, codePage) => {
    expect(mendConfig(bytes, STRICT_JSON, codePage)).toBeUndefined();
  });
});
