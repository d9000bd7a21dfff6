import { build } from 'esbuild';
import { root } from '../root.js';

/** The esbuild namespace of the libraries that this plugin pre-bundles. */
export const WRAPPED = 'wrapped';

/**
 * Large ES modules that a plain `doctor` never loads, and whether we use the default export of each or its named ones.
 * @type {Record<string, 'used' | '* as used'>}
 */
const LIBRARIES = {
  '@bomb.sh/tab': '* as used',
  execa: '* as used',
  inquirer: 'used',
};

/**
 * esbuild lifts every function of an ES module to the top of the bundle, where it is created at each start whether or
 * not its module runs. This bundles each of these libraries into one CommonJS module first, which stays one function.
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
          // The `stdin` module above exports the library as `{ used }`. Unwrap it, because `import inquirer from
          // 'inquirer'` gets the whole of `module.exports`.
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
