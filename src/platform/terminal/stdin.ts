import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

export const MAX_INPUT_BYTES = 8 * 1024 * 1024;
/** The overall timeout for reading stdin, so that a pipe that never ends cannot hang the program. */
const READ_TIMEOUT_MS = 30_000;

export interface DecodedText {
  readonly text: string;
  /** True if the input was neither UTF-8 nor UTF-16 with a BOM. Only its ASCII characters can then be trusted. */
  readonly garbled: boolean;
}

export type Input = ({ readonly kind: 'text' } & DecodedText) | { readonly kind: 'none' | 'too-large' };

export interface StdinOptions {
  /** How long to wait for input on a silent pipe. AI agents often leave stdin open and never write to it. */
  readonly idleMs?: number;
  /** Whether to read stdin when it is a terminal. If true, the user pastes text, which is read until end of input. */
  readonly paste: boolean;
}

export async function readStdin({ idleMs = 1000, paste }: StdinOptions): Promise<Input> {
  const { stdin } = process;
  if (stdin.isTTY && !paste) return { kind: 'none' };

  const chunks: Buffer[] = [];
  let size = 0;
  await new Promise<void>((resolve) => {
    const finish = (): void => {
      for (const timer of timers) clearTimeout(timer);
      stdin.off('data', take);
      if (!stdin.isTTY) stdin.destroy();
      resolve();
    };
    const take = (chunk: Buffer): void => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_INPUT_BYTES) finish();
      else timers[0]?.refresh();
    };
    const timers = stdin.isTTY ? [] : [setTimeout(finish, idleMs), setTimeout(finish, READ_TIMEOUT_MS)];
    stdin.on('data', take).once('end', finish).on('error', finish);
  });

  if (size > MAX_INPUT_BYTES) return { kind: 'too-large' };
  const decoded = decodeInput(Buffer.concat(chunks));
  return decoded.text.trim() ? { kind: 'text', ...decoded } : { kind: 'none' };
}

export function decodeInput(bytes: Buffer): DecodedText {
  const text = legacyHookDecode(bytes);
  const isUtf16 = getBOMEncoding(bytes)?.startsWith('utf-16') ?? false;
  return { text, garbled: text.includes('\0') || !(isUtf16 || isUtf8(bytes)) };
}
