import type { Language } from '../model/language.ts';

export const MAX_INPUT_BYTES = 8 * 1024 * 1024;
/** However slowly a pipe trickles, reading ends. */
const LONGEST_READ_MS = 30_000;
const LEGACY_ENCODINGS = { en: 'windows-1252', ja: 'shift_jis', zh: 'gb18030' };

export type Input = { readonly kind: 'text'; readonly text: string } | { readonly kind: 'none' | 'too-large' };

export interface StdinOptions {
  /** Whose code page to assume when the bytes are not Unicode. */
  readonly language?: Language;
  /** How long a pipe may stay silent. An agent often leaves one open and never writes to it. */
  readonly idleMs?: number;
  /** In a terminal, reads what is pasted until end of input. Otherwise a terminal gives `none`. */
  readonly paste?: boolean;
}

/** The text that was piped or redirected in. White space alone is `none`. */
export async function readStdin({ language = 'en', idleMs = 1000, paste = false }: StdinOptions = {}): Promise<Input> {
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
    const timers = stdin.isTTY ? [] : [setTimeout(finish, idleMs), setTimeout(finish, LONGEST_READ_MS)];
    stdin.on('data', take).once('end', finish).on('error', finish);
  });

  if (size > MAX_INPUT_BYTES) return { kind: 'too-large' };
  const text = decodeText(Buffer.concat(chunks), language);
  return text.trim() ? { kind: 'text', text } : { kind: 'none' };
}

/** Text as a shell or an editor saved it. Windows PowerShell's `>` writes UTF-16, and cmd's the local code page. */
export function decodeText(bytes: Buffer, language: Language): string {
  const wide = utf16Of(bytes);
  if (wide) return new TextDecoder(wide).decode(bytes);
  const text = new TextDecoder().decode(bytes);
  if (!text.includes('\ufffd')) return text;
  const legacy = new TextDecoder(LEGACY_ENCODINGS[language]).decode(bytes);
  // A paste that was merely cut in the middle of a character is still UTF-8.
  const readable = text.match(/[\u0800-\ufffc]/g)?.length ?? 0;
  return readable > (text.match(/\ufffd/g)?.length ?? 0) ? text : legacy;
}

function utf16Of(bytes: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Without a mark, ASCII in UTF-16 shows as a zero in every other byte.
  const start = bytes.subarray(0, 256);
  const zeros = (side: number): number => start.filter((byte, index) => byte === 0 && index % 2 === side).length;
  if (Math.max(zeros(0), zeros(1)) * 8 <= start.length) return undefined;
  return zeros(1) > zeros(0) ? 'utf-16le' : 'utf-16be';
}
