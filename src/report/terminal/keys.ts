import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 500;
const CTRL_C = '\x03';
const CTRL_D = '\x04';

export async function watchKeys(
  ends: (key: string) => boolean,
  seen: () => Promise<boolean>,
): Promise<'seen' | 'key' | 'interrupted'> {
  const { stdin } = process;
  const pressed = new AbortController();
  let outcome: 'key' | 'interrupted' | undefined;
  const finish = (how: typeof outcome): void => {
    outcome ??= how;
    pressed.abort();
  };
  const onEnd = (): void => finish('interrupted');
  const onData = (bytes: Buffer): void => {
    const key = bytes.toString();
    if (hasInterruptKey(key)) finish('interrupted');
    else if (ends(key)) finish('key');
  };

  stdin.setRawMode(true).on('data', onData).on('end', onEnd).resume();
  try {
    while (!outcome) {
      if ((await seen()) && outcome !== 'interrupted') return 'seen';
      await sleep(POLL_MS, undefined, { signal: pressed.signal }).catch(() => {});
    }
    return outcome;
  } finally {
    stdin.off('data', onData).off('end', onEnd).setRawMode(false).pause();
  }
}

/** Whether keyboard input includes Ctrl-C or Ctrl-D. A terminal in raw mode sends Ctrl-C as a key, not as SIGINT. */
export function hasInterruptKey(keys: string): boolean {
  return keys.includes(CTRL_C) || keys.includes(CTRL_D);
}
