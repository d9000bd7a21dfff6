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
 * An esbuild plugin that pre-bundles each large library as CommonJS, so that start-up skips it until it is imported.
 * With an ES module, esbuild would hoist all of the library's functions, and every start would create them.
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
          // Make the library itself the value of `module.exports`, because that is what an import such as `import
          // inquirer from 'inquirer'` receives.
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
