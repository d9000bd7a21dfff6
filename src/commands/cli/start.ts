import { EXIT } from '../../model/exit.ts';
import { currentHost, type Host } from '../../platform/host.ts';
import { registerTokensIn } from '../../report/mask/index.ts';
import { writeResult } from '../../report/output.ts';
import { createContext } from '../../workflows/context.ts';
import { readCommandLine, type CommandLine } from './command-line.ts';
import { reportError, guardProcess, exitWhenFlushed } from './ending.ts';
import { commandNamed } from '../index.ts';

export async function main(argv: readonly string[] = process.argv.slice(2)): Promise<void> {
  if (argv[0] === '--internal-machine-facts') {
    await (await import('../../platform/machine-facts.ts')).printMachineFacts();
    return exitWhenFlushed();
  }
  const host = currentHost();
  if (argv[0] === 'complete' && argv[1] === '--') {
    // This branch answers a shell's request for Tab completions. On Windows they are always in English, because
    // PowerShell would garble Japanese or Chinese by decoding our UTF-8 in the console's code page.
    const language = host.platform === 'win32' ? 'en' : createContext({}, host).language;
    (await import('./complete.ts')).printCompletions(language, argv.slice(2));
    return exitWhenFlushed();
  }
  for (const word of argv) registerTokensIn(host.secrets, word);
  const line = readCommandLine(argv);
  guardProcess(line.base, host);
  try {
    await dispatch(line, host);
  } catch (error) {
    reportError(line.base, host, error);
  }
  exitWhenFlushed();
}

async function dispatch(line: CommandLine, host: Host): Promise<void> {
  const { name, base } = line;
  const command = commandNamed(name);
  if (command && !line.wantsHelp) {
    try {
      // We construct the command ourselves, without loading oclif's configuration. Loading it would look for a
      // package.json, which the standalone executable lacks, and on Windows would start PowerShell.
      const instance = new (command as unknown as Runnable)(line.rest, { bin: 'narraleaf' });
      await Object.assign(instance, { host }).run();
    } catch (error) {
      throw (await import('./usage.ts')).asUsageError(createContext(base, host), line, command, error) ?? error;
    }
    return;
  }

  const context = createContext(base, host);
  if (line.wantsVersion) {
    const text = `narraleaf-doctor/${context.version} ${process.platform}-${process.arch} node-${process.version}`;
    writeResult({ exit: EXIT.ok, json: { version: context.version }, text }, base.json ?? false, host.secrets);
    return;
  }

  const lacksCommand = name === undefined && !line.wantsHelp;
  const isUnknown = name !== undefined && !command;
  if (isUnknown || (lacksCommand && line.otherFlags.length > 0)) {
    throw (await import('./usage.ts')).unknownCommand(context, line);
  }
  // A double click on the executable opens a terminal with no arguments, so that case starts the interactive guide.
  if (lacksCommand && context.terminal.interactive) return (await import('./guided.ts')).runGuided(context, base);
  writeResult((await import('./help.ts')).help(context, name), base.json ?? false, host.secrets);
}

type Runnable = new (argv: string[], config: { bin: string }) => { run: () => Promise<unknown> };
