// Use no recent syntax here: this file must run on an outdated Node.js in order to tell the user to upgrade.
const OLDEST = { major: 20, minor: 19 };

/** Exits if Node.js is too old. The advice is in all three languages, since the code that picks one cannot run. */
exports.refuseOldNode = function refuseOldNode() {
  const found = process.versions.node;
  const [major = 0, minor = 0] = found.split('.').map(Number);
  if (major > OLDEST.major || (major === OLDEST.major && minor >= OLDEST.minor)) return;

  const needed = `${OLDEST.major}.${OLDEST.minor}`;
  process.stderr.write(
    `narraleaf needs Node.js ${needed} or later, and this is ${found}. Install the current version from https://nodejs.org\n` +
      `narraleaf には Node.js ${needed} 以降が必要です（現在は ${found}）。https://nodejs.org から最新版をインストールしてください。\n` +
      `narraleaf 需要 Node.js ${needed} 或更高版本（当前为 ${found}）。请从 https://nodejs.org 安装最新版。\n`,
  );
  process.exit(1);
};
