import { root } from '../root.js';

/** The esbuild namespace of the proxy modules that this plugin generates. */
export const LAZY = 'lazy';

/** Modules that a `doctor` run with no faults never uses, and so should not load at start-up. */
const SELDOM_USED =
  /^(?:node:(?:child_process|crypto|timers\/promises)|linebreak|get-east-asian-width|@exodus\/bytes\/(?:single-byte|utf16)\.js)$/;

/**
 * Loads these modules when one of their members is read, and not when they are imported.
 * @type {import('esbuild').Plugin}
 */
export const lazyModules = {
  name: 'lazy-modules',
  setup(build) {
    build.onResolve({ filter: SELDOM_USED }, ({ path: name, namespace }) =>
      namespace === LAZY ? undefined : { path: name, namespace: LAZY },
    );
    // The proxy is the prototype because esbuild's ES module interop copies own properties but keeps the prototype.
    build.onLoad({ filter: /^/, namespace: LAZY }, ({ path: name }) => ({
      resolveDir: root,
      contents: `module.exports = Object.create(new Proxy({}, { get: (_, key) => require('${name}')[key] }));`,
    }));
  },
};
