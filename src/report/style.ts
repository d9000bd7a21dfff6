import type * as Colours from 'chalk';
import type { Status } from '../model/status.ts';
import { variable, type Host } from '../platform/host.ts';
import type { Style, View } from './view.ts';

export interface TerminalFeatures {
  readonly redraw: boolean;
  readonly colour: boolean;
  readonly unicode: boolean;
}

const MARKS = { ok: '✔', note: 'i', warn: '!', fail: '✖', skipped: '?' };
const ASCII_MARKS = { ...MARKS, ok: '+', fail: 'x' };
const COLOURS = { ok: 'green', note: 'cyan', warn: 'yellow', fail: 'red', skipped: 'magenta' } as const;
/** Variables that modern terminals set. The legacy Windows console sets none, and its fonts lack ✔ and ✖. */
const MODERN_WINDOWS_TERMINALS = ['WT_SESSION', 'TERM_PROGRAM', 'ConEmuTask', 'TERMINAL_EMULATOR', 'TERM'];

export function terminalFeaturesOf(host: Pick<Host, 'platform' | 'env'>, isTerminal: boolean): TerminalFeatures {
  const term = variable(host, 'TERM');
  const redraw = isTerminal && term !== 'dumb';
  return {
    redraw,
    colour: redraw && variable(host, 'NO_COLOR') === undefined,
    unicode:
      host.platform === 'win32' ? MODERN_WINDOWS_TERMINALS.some((name) => variable(host, name)) : term !== 'linux',
  };
}

export function createStyle({ colour, unicode }: Pick<TerminalFeatures, 'colour' | 'unicode'>): Style {
  // chalk is loaded only when colour is on, to save startup time.
  const chalk = colour ? new (require('chalk') as typeof Colours).Chalk({ level: 1 }) : undefined;
  const paint = (status: Status, text: string): string => chalk?.[COLOURS[status]](text) ?? text;
  return {
    bold: (text) => chalk?.bold(text) ?? text,
    dim: (text) => chalk?.dim(text) ?? text,
    colour: paint,
    mark: (status) => paint(status, (unicode ? MARKS : ASCII_MARKS)[status]),
    arrow: unicode ? '→' : '->',
    dot: unicode ? '·' : '|',
  };
}

export function styledForPasting(view: View): View {
  return { ...view, style: createStyle({ colour: false, unicode: true }) };
}
