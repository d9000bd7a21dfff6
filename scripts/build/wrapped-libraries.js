import { build } from 'esbuild';
import { root } from '../root.js';

/** The esbuild namespace of the libraries that this plugin pre-bundles. */
export const WRAPPED = 'wrapped';

/**
 * The libraries to pre-bundle: large ES modules that `doctor` without flags never loads. Each value is the import
 * clause to use: `used` imports the default export, and `* as used` imports the named exports.
 * @type {Record<string, 'used' | '* as used'>}
 */
const LIBRARIES = {
  '@bomb.sh/tab': '* as used',
  execa: '* as used',
  inquirer: 'used',
};

/**
 * An esbuild plugin that pre-bundles each large library as CommonJS, so that it is evaluated only when imported. If it
 * stayed an ES module, esbuild would hoist its functions, and the CLI would create them all at every start.
 * @param {import('esbuild').BuildOptions} options Those of the build itself.
 * @param {import('esbuild').Metafile[]} metafiles Gets what went into each library.
 * @returns {import('esbuild').Plugin}
 */
export function wrappedLibraries(options, metafiles) {
  return {
    name: 'wrapped-libraries',
    setup(outer) {
      outer.onResolve({ filter: /^[^.]/ }, ({ path: name }) => {
        return Object.hasOwn(LIBRARIES, name) ? { path: name, namespace: WRAPPED } : undefined;
      });
      outer.onLoad({ filter: /^/, namespace: WRAPPED }, async ({ path: name }) => {
        const { outputFiles, metafile } = await build({
          ...options,
          stdin: { contents: `import ${LIBRARIES[name]} from '${name}'; export { used };`, resolveDir: root },
          // Export the library itself, not `{ used }`, so that `import inquirer from 'inquirer'` gets the library.
          footer: { js: 'module.exports = module.exports.used;' },
          plugins: [],
          write: false,
          metafile: true,
        });
        metafiles.push(metafile);
        return { contents: outputFiles.map((file) => file.text).join(''), resolveDir: root };
      });
    },
  };
}
