/** Milliseconds on a clock that is never set back. `performance.now()` would first load nine of Node's modules. */
export function elapsedMs(): number {
  return process.uptime() * 1000;
}
