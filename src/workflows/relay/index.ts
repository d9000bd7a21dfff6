import { relayMessages } from '../../messages/relay.ts';
import type { ClientId } from '../../model/client-id.ts';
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
    diagnose: () => diagnosisText(base, appIdOf(host, profile, flags, appName)),
    stopped,
    input: process.stdin,
    output: process.stdout,
  });
}

async function diagnosisText(base: BaseFlags, app: ClientId): Promise<string> {
  const { doctor } = await import('../doctor/index.ts');
  // With `json` set, the context writes nothing to the terminal and the report has no colour.
  const context = { ...createContext({ ...base, json: true }), caller: { id: app, isConnected: true } };
  return context.host.secrets.scrub((await doctor(context, {})).text);
}
