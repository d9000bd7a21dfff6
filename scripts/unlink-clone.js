// Works round a fault in `npm install --global <git URL>`. To prepare its temporary clone, npm starts a second npm,
// which inherits --global and links the global package to the clone. The first npm then unpacks through that link, so
// the installed CLI lives in npm's cache or is gone. This puts an empty folder back in the link's place.
import fs from 'node:fs';
import path from 'node:path';
import { root } from './root.js';

const { npm_config_global_prefix: prefix, npm_package_name: name, _PACOTE_NO_PREPARE_: isSecondNpm } = process.env;

// Act only inside npm's temporary git clone: `npm link` also links the global package to a folder, but on purpose.
if (prefix && name && !isSecondNpm && /_cacache[\\/]tmp[\\/]git-clone/.test(root)) {
  const installed = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  const isLink = fs.lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink();
  if (isLink && fs.existsSync(installed) && fs.realpathSync(installed) === fs.realpathSync(root)) {
    fs.unlinkSync(installed);
    fs.mkdirSync(installed);
  }
}
