import { expect, test } from 'vitest';
import { decodeText } from '../../src/platform/stdin.ts';

const TEXT = 'paused: 一時停止\r\n';
const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16LE', utf16(TEXT)],
  ['UTF-16LE with a mark', utf16(`\ufeff${TEXT}`)],
  ['UTF-16BE', utf16(TEXT).swap16()],
  ['UTF-16BE with a mark', utf16(`\ufeff${TEXT}`).swap16()],
  ['CP932', Buffer.from('7061757365643a2088ea8e9e92e28e7e0d0a', 'hex')],
])('Japanese text in %s is decoded', (_, bytes) => {
  expect(decodeText(bytes, 'ja')).toBe(TEXT);
});

test('Chinese text in GBK is decoded', () => {
  expect(decodeText(Buffer.from('d2d1d4ddcda3', 'hex'), 'zh')).toBe('已暂停');
});

test('UTF-8 that was cut inside a character is still UTF-8', () => {
  expect(decodeText(Buffer.from('一時停止').subarray(0, 11), 'ja')).toBe('一時停\ufffd');
});
