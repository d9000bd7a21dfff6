import { isAscii } from 'node:buffer';
import type { Host } from '../host.ts';
import { askWindowsTool } from '../processes/system-tools.ts';

const UTF8_CODE_PAGE = '65001';

/**
 * Decodes the output of a Windows tool such as reg or tasklist, using the console's code page. If the code page is
 * unknown, non-ASCII bytes become U+FFFD. Decode before splitting a path: in CP932 the second byte of 表 is a backslash.
 */
export async function decodeToolOutput(host: Host, bytes: Buffer, timeoutMs?: number): Promise<string> {
  if (isAscii(bytes)) return bytes.toString();
  const answer = await askWindowsTool(host, host.platform === 'win32' ? 'chcp' : 'chcp.com', [], timeoutMs);
  const number = answer?.toString('latin1').match(/\d{3,5}/)?.[0] ?? '';
  const encoding = number === UTF8_CODE_PAGE ? 'utf8' : `cp${number}`;
  const { default: iconv } = await import('iconv-lite');
  return iconv.decode(bytes, iconv.encodingExists(encoding) ? encoding : 'ascii');
}
