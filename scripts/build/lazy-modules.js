import path from 'node:path';
import { root } from '../root.js';

/** The esbuild namespace of the proxy modules that this plugin generates. */
export const LAZY = 'lazy';
const LAZY_FOR_OCLIF = `${LAZY}-for-oclif`;

/** Modules that a `doctor` run with no faults never uses, and so should not load at start-up. */
const SELDOM_USED =
  /^(?:node:(?:child_process|crypto|timers\/promises)|linebreak|get-east-asian-width|@exodus\/bytes\/(?:single-byte|utf16)\.js)$/;

/** oclif imports what it needs for help, errors, templates and plugins before every command. */
const OCLIF_EXTRAS =
  /^(?:ansis|clean-stack|cli-spinners|ejs|indent-string|is-wsl|lilconfig|minimatch|semver|string-width|supports-color|tinyglobby|widest-line|wrap-ansi|node:(?:readline|fs\/promises|perf_hooks)|\.\.?\/(?:config|errors|help|help\/util|ux))$/;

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

    build.onResolve({ filter: OCLIF_EXTRAS }, ({ path: name, importer, namespace, resolveDir }) => {
      if (namespace !== 'file' || !/@oclif[\\/]core/.test(importer)) return undefined;
      const target = name.startsWith('.') ? path.join(resolveDir, name) : name;
      return { path: target, namespace: LAZY_FOR_OCLIF, pluginData: resolveDir };
    });
    build.onLoad({ filter: /^/, namespace: LAZY_FOR_OCLIF }, ({ path: name, pluginData }) => ({
      resolveDir: pluginData,
      // Claiming to be an ES module keeps TypeScript's import helpers from reading any other member.
      contents: `module.exports = new Proxy({}, { get(_, key) {
        if (key === '__esModule') return true;
        const loaded = require(${JSON.stringify(name)});
        return key === 'default' && !loaded.__esModule ? loaded : loaded[key];
      } });`,
    }));
  },
};
