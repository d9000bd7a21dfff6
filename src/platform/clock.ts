/** Monotonic time in milliseconds. `performance.now()` is avoided because it loads nine more Node.js modules. */
export function elapsedMs(): number {
  return process.uptime() * 1000;
}
