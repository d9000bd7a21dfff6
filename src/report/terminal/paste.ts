import { StringDecoder } from 'node:string_decoder';
import { stripVTControlCharacters } from 'node:util';
import { HIDDEN } from '../../model/secret.ts';
import { hasInterruptKey } from './keys.ts';

/** A newline followed by more input within this time is part of a paste, and not the user pressing Enter. */
const PASTE_GAP_MS = 300;
const PREVIEW_LENGTH = 30;
const ESCAPE = '\x1b';

/** Reads pasted or typed text from the terminal, up to Enter. Resolves to '' on Escape, and undefined on Ctrl-C. */
export function readPaste(onChange: (text: string) => void): Promise<string | undefined> {
  const { stdin } = process;
  const decoder = new StringDecoder();
  const characters: string[] = [];
  let timer: NodeJS.Timeout | undefined;
  return new Promise((resolve) => {
    const finish = (text?: string): void => {
      clearTimeout(timer);
      stdin.off('data', onData).off('end', finish).setRawMode(false).pause();
      resolve(text);
    };
    const onData = (bytes: Buffer): void => {
      const keys = decoder.write(bytes);
      if (hasInterruptKey(keys)) return finish();
      if (keys === ESCAPE) return finish('');
      for (const key of stripVTControlCharacters(keys).replaceAll(/\r\n?/g, '\n')) {
        if (key === '\x7f' || key === '\b') characters.pop();
        else characters.push(key);
      }
      const text = characters.join('');
      onChange(text);
      clearTimeout(timer);
      if (/[\r\n]$/.test(keys)) timer = setTimeout(finish, PASTE_GAP_MS, text);
    };
    stdin.setRawMode(true).on('data', onData).on('end', finish).resume();
  });
}

/** Previews the end of pasted text on one line. Long runs of letters are hidden, since an error can quote a token. */
export function previewOf(text: string): string {
  const safe = text.replaceAll(/[\w+/=-]{16,}/g, HIDDEN).replaceAll(/[\p{Cc}\p{Cf}\s]+/gu, ' ');
  return `> ${Array.from(safe).slice(-PREVIEW_LENGTH).join('')}`;
}
