import { readFileSync } from 'node:fs';
import type { SourceMap, SourceMapPayload } from 'node:module';
import { fileURLToPath } from 'node:url';

/** The file name of this program's bundled script. Its source map lies beside it, or inside the executable. */
const BUNDLE = 'narraleaf.cjs';
const FRAME = /^ {4}at (.*):(\d+):(\d+)\)?$/gm;
const NODE_MODULE = /(?:^|[ (])(node:[\w/]+)$/;

/**
 * Lists an error's stack frames, innermost first, each as `src/FILE.ts:LINE` or as a place in Node.js or a library.
 * Function names and the paths of any other files are left out, since they could contain the user's private data.
 */
export function sourceStack({ stack = '', message }: Error): string[] {
  const map = readSourceMap();
  // A stack trace starts with the error's message. Remove the message, since its lines could be mistaken for frames.
  const frames = stack.replace(message, '').matchAll(FRAME);
  return [...frames].flatMap(([, place = '', line, column]) => {
    const nodeModule = NODE_MODULE.exec(place)?.[1];
    if (nodeModule) return `${nodeModule}:${line}`;
    if (!place.endsWith(BUNDLE) && !place.endsWith(process.execPath)) return [];
    const entry = map?.findEntry(Number(line) - 1, Number(column) - 1);
    return entry && 'originalSource' in entry
      ? `${entry.originalSource}:${entry.originalLine + 1}`
      : `${BUNDLE}:${line}:${column}`;
  });
}

function readSourceMap(): SourceMap | undefined {
  const sea = process.getBuiltinModule('node:sea');
  try {
    const text = sea.isSea()
      ? sea.getAsset(`${BUNDLE}.map`, 'utf8')
      : readFileSync(`${fileURLToPath(import.meta.url)}.map`, 'utf8');
    return new (process.getBuiltinModule('node:module').SourceMap)(JSON.parse(text) as SourceMapPayload);
  } catch {
    // Without a source map, frames are given as positions in the bundle, which still help a maintainer.
    return undefined;
  }
}
