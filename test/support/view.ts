import { createMask } from '../../src/report/mask/index.ts';
import { createStyle } from '../../src/report/style.ts';
import { makeHost } from './host.ts';

/** A `View` for rendering tests: Windows, no colour, and `narraleaf` on PATH. */
export function makeView(overrides = {}) {
  return {
    language: 'en',
    style: createStyle({ colour: false, unicode: true }),
    cli: (args) => `narraleaf ${args}`.trimEnd(),
    mask: createMask(makeHost('win32').host),
    ...overrides,
  };
}
