// Preloaded into a measured process. Answers each IPC message with its peak memory and what is left after a full GC.
const MB = 1024 * 1024;

process.on('message', () => {
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  process.send?.({ peakMb: (process.resourceUsage().maxRSS * 1024) / MB, liveMb: (heapUsed + external) / MB });
});
process.channel?.unref();
