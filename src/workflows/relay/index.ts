import { relayMessages } from '../../messages/relay.ts';
import type { RelayFlags } from '../../model/relay-options.ts';
import { runRelay } from '../../relay/index.ts';
import { createContext, type BaseFlags } from '../context.ts';
import { appIdOf, identifyApp } from './app.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs the relay until its app leaves. It takes the flags and not a context, since each diagnosis needs a context of its own. */
export async function relay(base: BaseFlags, flags: RelayFlags): Promise<void> {
  const { host, profile, version, language, terminal, cli } = createContext(base);
  if (process.stdin.isTTY) terminal.tell(relayMessages[language].startedByHand(cli('setup --transport relay')));
  // Some apps leave by sending a signal, so here a signal ends the session in Studio and is no interruption.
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
