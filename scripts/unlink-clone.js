// Works around a bug in `npm install --global <git URL>`. npm leaves the global package folder as a symlink to its
// temporary git clone, so the installed CLI ends up in npm's cache or is lost. This script replaces the symlink with an
// empty folder. The symlink comes from a nested npm run, which prepares the clone and inherits --global.
import fs from 'node:fs';
import path from 'node:path';
import { root } from './root.js';

const { npm_config_global_prefix: prefix, npm_package_name: name, _PACOTE_NO_PREPARE_: isSecondNpm } = process.env;

// Remove the global symlink only when running in npm's temporary git clone. One made by `npm link` must stay.
if (prefix && name && !isSecondNpm && /_cacache[\\/]tmp[\\/]git-clone/.test(root)) {
  const installed = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  const isLink = fs.lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink();
  if (isLink && fs.existsSync(installed) && fs.realpathSync(installed) === fs.realpathSync(root)) {
    fs.unlinkSync(installed);
    fs.mkdirSync(installed);
  }
}
