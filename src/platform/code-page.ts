import { isUtf8 } from 'node:buffer';
import type { Host } from './host.ts';
import { answerOf, runWindowsTool, TOOL_MS } from './system-tools.ts';

const ENCODINGS: Readonly<Record<number, string>> = {
  866: 'ibm866',
  874: 'windows-874',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
};

/** Bytes 0x80 to 0xFF of the two Western code pages, which TextDecoder lacks. */
const UPPER_HALVES: Readonly<Record<number, string>> = {
  437:
    'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐' +
    '└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0',
  850:
    'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐' +
    '└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u00ad±‗¾¶§÷¸°¨·¹³²■\u00a0',
};

/**
 * The output of a Windows tool as text. Newer tools write UTF-8 to a pipe and older ones the console's code page,
 * sometimes on the same PC. Decode before splitting a path: in CP932 the second byte of 表 is a backslash.
 */
export async function decodeToolOutput(host: Host, bytes: Buffer, timeoutMs = TOOL_MS): Promise<string> {
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  const codePage = await readCodePage(host, timeoutMs);
  const encoding = ENCODINGS[codePage];
  // A Node.js built without the full ICU data has none of these decoders.
  try {
    if (encoding) return new TextDecoder(encoding).decode(bytes);
  } catch {
    return decodeSingleBytes(bytes, '');
  }
  return decodeSingleBytes(bytes, UPPER_HALVES[codePage] ?? '');
}

/** 0 when unknown. */
async function readCodePage(host: Host, timeoutMs: number): Promise<number> {
  const answer = answerOf(await runWindowsTool(host, host.platform === 'win32' ? 'chcp' : 'chcp.com', [], timeoutMs));
  return Number(answer?.toString('latin1').match(/\d{3,5}/)?.[0] ?? 0);
}

function decodeSingleBytes(bytes: Buffer, upperHalf: string): string {
  return bytes.toString('latin1').replace(/[\x80-\xff]/g, (byte) => upperHalf[byte.charCodeAt(0) - 0x80] ?? '\ufffd');
}
