// Preloaded into a measured process: reports its CPU time and peak memory on descriptor 3 as it ends.
const fs = require('node:fs');

process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  // Peak memory is read from VmHWM, because on Linux getrusage's peak is inherited from the parent process.
  const peakKib = Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))?.[1]);
  fs.writeSync(3, JSON.stringify({ cpuMs: (user + system) / 1000, peakBytes: peakKib * 1024 }));
});
