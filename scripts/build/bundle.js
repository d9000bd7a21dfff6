import { build, transform } from 'esbuild';
import { root } from '../root.js';
import { LAZY, lazyModules } from './lazy-modules.js';
import { WRAPPED, wrappedLibraries } from './wrapped-libraries.js';

/** @type {import('esbuild').CommonOptions} */
const OUTPUT = {
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  legalComments: 'none',
  sourcesContent: false,
  logLevel: 'warning',
  supported: {
    // A real import() would start Node's ES module loader, which a script from a code cache cannot use.
    'dynamic-import': false,
    // Compile template literals to plain strings. We later escape all non-ASCII characters in the bundle, which would
    // change the value of a `String.raw` template.
    'template-literal': false,
  },
};

/** @type {import('esbuild').BuildOptions} */
const BUNDLING = {
  ...OUTPUT,
  absWorkingDir: root,
  bundle: true,
  // Minifying names speeds up loading. Otherwise esbuild wraps each module in an object keyed by the module's path, and
  // V8 must create a hidden class for each such object.
  minifyIdentifiers: true,
  sourcemap: 'inline',
  alias: {
    // Use plain `fs` in place of graceful-fs, whose patching of `fs` is slow. The proper-lockfile package imports
    // graceful-fs, but only makes and removes one folder, so it needs no patches.
    'graceful-fs': 'node:fs',
    '@inquirer/external-editor': './scripts/build/no-editor.js',
    debug: './scripts/build/no-debug.cjs',
  },
  define: { 'import.meta.url': 'importMeta.url' },
};

/**
 * The opening code of a function that wraps the whole bundle. Loaded by `require`, the function runs at once. Loaded as
 * a `vm.Script`, the function is returned, and the loader (bin/compile.js) passes it `module` and `require`. We wrap at
 * build time, because wrapping at start-up would copy the whole source string.
 */
const WRAPPER =
  '(run=>this===globalThis?run:run(module,require,__filename,__dirname))(function(module,require,__filename,__dirname){';

/**
 * Bundles the CLI as one CommonJS file of ASCII. A module behind `await import()` runs only once it is asked for.
 * @returns {Promise<{ code: string, map: string, inputs: string[] }>} `inputs` are the files that contributed code.
 */
export async function makeBundle() {
  /** @type {import('esbuild').Metafile[]} */
  const metafiles = [];
  const { outputFiles, metafile } = await build({
    ...BUNDLING,
    entryPoints: ['src/main.ts'],
    write: false,
    metafile: true,
    // oclif requires TypeScript only to run uncompiled commands, which the bundle never does.
    external: ['typescript'],
    plugins: [lazyModules, wrappedLibraries(BUNDLING, metafiles)],
  });
  // Escape non-ASCII characters before minifying. Escaping afterwards would shift the columns in the long minified
  // lines, and so break the source map.
  const { code, map } = await transform(toAscii(outputFiles.map((file) => file.text).join('')), {
    ...OUTPUT,
    minify: true,
    lineLimit: 500,
    sourcemap: 'external',
    logLevel: 'error',
    banner: `${WRAPPER}'use strict';const importMeta={get url(){return require('node:url').pathToFileURL(__filename).href}};`,
    footer: '})',
  });
  const inputs = [metafile, ...metafiles]
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap((output) => Object.entries(output.inputs));
  return {
    code,
    map: withoutBuildFolders(map),
    inputs: inputs
      .filter(([file, { bytesInOutput }]) => bytesInOutput > 0 && !file.startsWith(LAZY) && !file.startsWith(WRAPPED))
      .map(([file]) => file),
  };
}

/**
 * Strips the build machine's folders from the source map's paths. A symlinked node_modules would put them there.
 * @param {string} text
 */
function withoutBuildFolders(text) {
  /** @type {{ sources: string[] }} */
  const map = JSON.parse(text);
  return JSON.stringify({ ...map, sources: map.sources.map((file) => file.replace(/^.*?(?=node_modules\/)/, '')) });
}

/**
 * Escapes non-ASCII characters, which esbuild leaves in regexes. One would make V8 hold the whole source as UTF-16.
 * @param {string} code
 */
function toAscii(code) {
  return code.replace(/\\\\|\\?([\u0080-\uffff])/g, (match, /** @type {string | undefined} */ wide) =>
    wide ? `\\u${wide.charCodeAt(0).toString(16).padStart(4, '0')}` : match,
  );
}
