import { on } from 'node:events';
import type { Readable } from 'node:stream';

/** The size limit for one JSON-RPC message, which equals the largest request that Studio accepts. */
const MAX_LINE_BYTES = 4 * 1024 * 1024;
/** How many bytes are kept from each end of an oversized input line, so that the request's id can still be found. */
const END_BYTES = 512;
const NEWLINE = 0x0a;

export interface Line {
  /** The whole line, or only its start and end if `isOversized`. */
  readonly text: string;
  readonly isOversized: boolean;
}

/** Yields the lines of a stream. Unlike node:readline, it does not keep the whole of a line that never ends. */
export async function* linesOf(input: Readable): AsyncGenerator<Line> {
  let pieces: Buffer[] = [];
  let size = 0;
  function takeLine(): Line {
    const line = { text: Buffer.concat(pieces).toString(), isOversized: size > MAX_LINE_BYTES };
    [pieces, size] = [[], 0];
    return line;
  }

  // Claude Desktop passes input to an extension by replacing methods of `process.stdin`. Iterating over the stream
  // would bypass those methods and read the real stdin, which has ended, so we listen for `data` events instead.
  // `highWaterMark` pauses the stream when input arrives faster than we handle it.
  const events = on(input, 'data', { close: ['end', 'close'], highWaterMark: 1 });
  for await (const [chunk] of events as AsyncIterable<[Buffer]>) {
    for (let start = 0, end = 0; start < chunk.length; start = end) {
      end = chunk.indexOf(NEWLINE, start) + 1 || chunk.length;
      pieces.push(chunk.subarray(start, end));
      size += end - start;
      if (size > MAX_LINE_BYTES) pieces = endsOf(Buffer.concat(pieces));
      if (chunk[end - 1] === NEWLINE) yield takeLine();
    }
  }
  if (size > 0) yield takeLine();
}

function endsOf(line: Buffer): Buffer[] {
  return line.length > 2 * END_BYTES ? [line.subarray(0, END_BYTES), line.subarray(-END_BYTES)] : [line];
}
