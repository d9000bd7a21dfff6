// Preloaded into a measured process: reports its CPU time and peak memory on descriptor 3 as it ends.
const fs = require('node:fs');

process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  // Linux carries getrusage's peak over from the parent process. VmHWM starts afresh.
  const peakKib = Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))?.[1]);
  fs.writeSync(3, JSON.stringify({ cpuMs: (user + system) / 1000, peakBytes: peakKib * 1024 }));
});
