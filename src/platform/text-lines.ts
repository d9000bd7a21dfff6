import { closeSync, createReadStream, openSync, readSync } from 'node:fs';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Host } from './host.ts';
import { isSystemError } from './system-error.ts';

/** A line longer than this is truncated, so that a file with no line breaks cannot exhaust memory. */
const MAX_LINE_LENGTH = 1024 * 1024;
const LINE_END = /\r\n|\n|\r/;

export interface Tail {
  readonly lines: readonly string[];
  readonly size: number;
}

export function readTail(host: Host, file: string, limit: number): Tail {
  const size = host.files.info(file)?.size ?? 0;
  if (size > limit) return { lines: readLinesFrom(file, size - limit, limit).slice(1), size: limit };
  const read = host.files.read(file);
  return { lines: read.kind === 'file' ? legacyHookDecode(read.bytes).split(LINE_END) : [], size };
}

export async function* streamFileLines(file: string): AsyncGenerator<string[]> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let unfinished = '';
  for await (const chunk of createReadStream(file) as AsyncIterable<Buffer>) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8');
    const lines = decoder.decode(chunk, { stream: true }).split(LINE_END);
    lines[0] = unfinished.length < MAX_LINE_LENGTH ? unfinished + (lines[0] ?? '') : unfinished;
    unfinished = lines.pop() ?? '';
    yield lines;
  }
  yield [unfinished + (decoder?.decode() ?? '')];
}

function readLinesFrom(file: string, position: number, length: number): string[] {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    const bytes = Buffer.allocUnsafe(length);
    return bytes.toString('utf8', 0, readSync(descriptor, bytes, 0, length, position)).split(LINE_END);
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return [];
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
