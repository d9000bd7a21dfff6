// Preloaded into a measured process. Answers each IPC message with the megabytes that are in use after a full GC.
process.on('message', () => {
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  process.send?.((heapUsed + external) / 1e6);
});
process.channel?.unref();
