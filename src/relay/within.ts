/** Awaits `work`, but returns undefined after `limitMs` or once `signal` is aborted. A limit of 0 means no timeout. */
export async function within<Value>(
  work: Promise<Value>,
  limitMs: number,
  signal?: AbortSignal,
): Promise<Value | undefined> {
  if (signal?.aborted) return undefined;
  let giveUp = (): void => {};
  const timer = limitMs > 0 ? setTimeout(() => giveUp(), limitMs) : undefined;
  try {
    const value = await new Promise<Value | undefined>((resolve, reject) => {
      giveUp = () => resolve(undefined);
      signal?.addEventListener('abort', giveUp);
      work.then(resolve, reject);
    });
    return signal?.aborted ? undefined : value;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', giveUp);
  }
}

export function onAbort(signal: AbortSignal, listener: () => void): void {
  signal.addEventListener('abort', listener, { once: true });
}
