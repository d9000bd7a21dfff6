// Stands in for the Electron process in which Claude Desktop runs an extension: `node desktop-host.cjs ENTRY ARGS...`.
// It has the quirks that Claude Desktop's users report. The real pipes play the part of Electron's message port.
const { PassThrough, Readable } = require('node:stream');
const { pathToFileURL } = require('node:url');

const STDIN_METHODS = ['on', 'once', 'removeListener', 'read', 'pause', 'resume', 'pipe', 'setEncoding'];

// In Claude Desktop, `process.stdin` has already ended when an extension loads. Messages arrive only through the
// methods in STDIN_METHODS, which the app redirects to another stream.
const messages = process.stdin.pipe(new PassThrough());
const stdin = Readable.from([]).resume();
stdin.once('close', () => {
  for (const method of STDIN_METHODS) stdin[method] = messages[method].bind(messages);
  Object.defineProperty(process, 'stdin', { value: stdin });
  void import(pathToFileURL(process.argv[1]).href);
});

const post = process.stdout.write.bind(process.stdout);
process.stdout.write = (chunk, ...rest) => {
  post(String(chunk));
  const callback = rest.find((each) => typeof each === 'function');
  if (callback) process.nextTick(callback);
  return true;
};

// In Claude Desktop, `process.execPath` is Electron, so an extension cannot spawn it to get Node.js. Exit if the
// extension tries, so that the test fails.
const { ChildProcess } = require('node:child_process');
const { spawn } = ChildProcess.prototype;
ChildProcess.prototype.spawn = function (options) {
  if (options.file === process.execPath) process.exit(70);
  return spawn.call(this, options);
};

const getBuiltinModule = process.getBuiltinModule.bind(process);
process.getBuiltinModule = (name) => (name === 'node:sea' ? undefined : getBuiltinModule(name));
process.argv = ['node.exe', ...process.argv.slice(2)];
