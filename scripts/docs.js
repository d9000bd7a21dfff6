// Writes the generated pages of docs/. With --check, fails if a committed one differs.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import vm from 'node:vm';
import { build } from 'esbuild';
import { format } from 'oxfmt';
import { writeOrCheck } from './generated.js';
import { root } from './root.js';

const style = JSON.parse(fs.readFileSync(path.join(root, '.oxfmtrc.json'), 'utf8'));
const { pages } = await loadPages();

for (const [name, text] of Object.entries(pages(root))) {
  const { code, errors } = name.endsWith('.txt') ? { code: text, errors: [] } : await format(name, text, style);
  if (errors[0]) throw new Error(`${name}: ${errors[0].message}`);
  writeOrCheck(name, code, 'docs');
}

/**
 * Bundles and loads the page generators. They import src/, and Node.js 20 cannot import TypeScript.
 * @returns {Promise<typeof import('./docs/pages.js')>}
 */
async function loadPages() {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ['scripts/docs/pages.js'],
    bundle: true,
    write: false,
    packages: 'external',
    platform: 'node',
    format: 'cjs',
    logLevel: 'error',
  });
  const module = { exports: /** @type {typeof import('./docs/pages.js')} */ ({}) };
  const code = outputFiles.map((file) => file.text).join('');
  vm.compileFunction(code, ['module', 'require'])(module, createRequire(import.meta.url));
  return module.exports;
}
