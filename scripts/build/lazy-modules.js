import { root } from '../root.js';

/** The esbuild namespace of the proxy modules that this plugin generates. */
export const LAZY = 'lazy';

/** Modules that a `doctor` run with no faults never uses, and so should not load at start-up. */
const SELDOM_USED =
  /^(?:node:(?:child_process|crypto|timers\/promises)|linebreak|get-east-asian-width|@exodus\/bytes\/(?:single-byte|utf16)\.js)$/;

/**
 * An esbuild plugin that delays loading each `SELDOM_USED` module until one of its exports is read.
 * @type {import('esbuild').Plugin}
 */
export const lazyModules = {
  name: 'lazy-modules',
  setup(build) {
    build.onResolve({ filter: SELDOM_USED }, ({ path: name, namespace }) =>
      namespace === LAZY ? undefined : { path: name, namespace: LAZY },
    );
    // Replace the module with a stub whose prototype is a Proxy that loads the real module. The Proxy must be the
    // prototype, because esbuild's ES module interop copies an object's own properties but keeps its prototype.
    build.onLoad({ filter: /^/, namespace: LAZY }, ({ path: name }) => ({
      resolveDir: root,
      contents: `module.exports = Object.create(new Proxy({}, { get: (_, key) => require('${name}')[key] }));`,
    }));
  },
};
