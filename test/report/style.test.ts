import { expect, test } from 'vitest';
import { terminalFeaturesOf, createStyle } from '../../src/report/style.ts';

test.each([
  ['a terminal', 'linux', {}, true, '\x1b[31m✖\x1b[39m →'],
  ['a pipe', 'linux', { FORCE_COLOR: '1' }, false, '✖ →'],
  ['NO_COLOR', 'linux', { NO_COLOR: '1' }, true, '✖ →'],
  ['a dumb terminal', 'linux', { TERM: 'dumb' }, true, '✖ →'],
  ["Windows' own console", 'win32', {}, true, '\x1b[31mx\x1b[39m ->'],
  ['Windows Terminal', 'win32', { WT_SESSION: '1' }, true, '\x1b[31m✖\x1b[39m →'],
])('%s gets the marks and colour that it can show', (_, platform, env, isTerminal, drawn) => {
  const style = createStyle(terminalFeaturesOf({ platform, env }, isTerminal));
  expect(`${style.mark('fail')} ${style.arrow}`).toBe(drawn);
});
