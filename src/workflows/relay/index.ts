import { errorMessages } from '../../messages/cli/errors.ts';
import type { RelayFlags } from '../../model/relay-options.ts';
import { runRelay } from '../../relay/index.ts';
import { createContext, type BaseFlags } from '../context.ts';
import { appIdOf, identifyApp } from './app.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Runs the relay until the app that started it disconnects. Unlike other workflows, it takes flags instead of a
 * `Context`, because each call of the `studio_doctor` tool needs a fresh `Context`.
 */
export async function relay(base: BaseFlags, flags: RelayFlags): Promise<void> {
  const { host, profile, version, language, terminal, cli } = createContext(base);
  if (process.stdin.isTTY) terminal.tell(errorMessages[language].startedByHand(cli('setup --transport relay')));
  // Some apps stop their servers with a signal, so a signal closes the session in Studio and counts as a normal exit.
  const stopped = new Promise((resolve) => {
    for (const signal of STOP_SIGNALS) process.removeAllListeners(signal).on(signal, resolve);
  });
  let appName = '';
  await runRelay({
    host,
    profile,
    version,
    identifyApp: (name) => identifyApp(host, profile, flags, (appName = name)),
    diagnose: async () => (await import('./diagnosis.ts')).diagnosisText(base, appIdOf(host, profile, flags, appName)),
    stopped,
    input: process.stdin,
    output: process.stdout,
  });
}
