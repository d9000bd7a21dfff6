import { Command } from '@oclif/core/command';
import * as Flags from '@oclif/core/flags';
import * as Parser from '@oclif/core/parser';
import type * as Interfaces from '@oclif/core/interfaces';
import { LANGUAGES } from '../../model/language.ts';
import type { Host } from '../../platform/host.ts';
import { writeResult } from '../../report/output.ts';
import type { Result } from '../../report/view.ts';
import { createContext, type BaseFlags, type Context } from '../../workflows/context.ts';

/** The base class of all commands. A command catches no errors, because `main` in start.ts reports them. */
export abstract class BaseCommand extends Command {
  static override baseFlags = {
    json: Flags.boolean({ summary: 'Print the result as JSON, and ask nothing.', helpGroup: 'GLOBAL' }),
    lang: Flags.option({
      options: LANGUAGES,
      summary: "The language to answer in. By default Studio's, or else the system's.",
      helpGroup: 'GLOBAL',
    })(),
    'user-data-dir': Flags.string({
      summary: "Studio's profile folder, if it is not the usual one.",
      helpValue: 'DIR',
      helpGroup: 'GLOBAL',
    }),
  };

  /** Our access to the computer. start.ts sets it, so that its error handler can redact secrets the command finds. */
  host?: Host;

  /** Replaces oclif's `parse`, which fills a missing argument from stdin and needs a config loaded from disk. */
  protected override async parse<
    Own extends Record<string, unknown>,
    Base extends Record<string, unknown>,
    Args extends Record<string, unknown>,
  >(command: Interfaces.Input<Own, Base, Args> = {}): Promise<Interfaces.ParserOutput<Own, Base, Args>> {
    const args = Object.entries<object>(command.args ?? {}).map(([name, arg]) => [name, { ...arg, ignoreStdin: true }]);
    this.parsed = true;
    return Parser.parse(this.argv, {
      args: Object.fromEntries(args) as typeof command.args,
      flags: { ...command.baseFlags, ...command.flags } as typeof command.flags,
      strict: command.strict,
    });
  }

  protected async respond(flags: BaseFlags, workflow: (context: Context) => Result | Promise<Result>): Promise<void> {
    const context = createContext(flags, this.host);
    writeResult(await workflow(context), flags.json ?? false, context.host.secrets);
  }
}
