import * as Flags from '@oclif/core/flags';
import { CLIENT_NAMES, withoutAliases } from '../clients/aliases.ts';
import { DETECTABLE_APP_IDS } from '../clients/by-hand/index.ts';
import { CONNECTIONS } from '../model/connection.ts';
import { BaseCommand } from './cli/base.ts';

export default class Doctor extends BaseCommand {
  static override summary = 'Find out why your agent cannot reach Studio, and repair it.';

  static override description =
    'Checks Studio, its port and every agent app on this computer. It changes nothing unless you add --fix. It never prints your token or account name, and --copy also hides project names.';

  static override examples = [
    '<%= config.bin %> doctor',
    '<%= config.bin %> doctor --fix',
    '<%= config.bin %> doctor --copy',
    '<%= config.bin %> doctor --deep',
    '<%= config.bin %> doctor --client codex --verbose',
    '<%= config.bin %> doctor --from report.md --lang en',
  ];

  static override flags = {
    client: Flags.option({
      options: [...CLIENT_NAMES, ...DETECTABLE_APP_IDS],
      multiple: true,
      summary: 'Check only this agent app. May be repeated.',
    })(),
    config: Flags.string({
      summary: "Check the NarraLeaf entry in any other app's JSON, TOML or YAML file.",
      helpValue: 'FILE',
      exclusive: ['client', 'fix', 'deep', 'from'],
    }),
    fix: Flags.boolean({ summary: 'Show a plan of repairs, ask, make them, and check again.' }),
    yes: Flags.boolean({ char: 'y', summary: 'With --fix: do not ask.', dependsOn: ['fix'] }),
    'dry-run': Flags.boolean({ summary: 'With --fix: show the plan and change nothing.', dependsOn: ['fix'] }),
    transport: Flags.option({
      options: CONNECTIONS,
      summary:
        'With --fix: switch to it wherever that is the cure, and for each app named with --client. http keeps HTTP entries as they are.',
      dependsOn: ['fix'],
    })(),
    deep: Flags.boolean({
      summary: "Also start each installed agent app and Studio's bridge, to see whether they really connect.",
      exclusive: ['fix', 'from'],
    }),
    verbose: Flags.boolean({ summary: 'Also show the id, file and details of each finding.' }),
    markdown: Flags.boolean({
      summary: 'Print the report for a bug report, with project names masked.',
      exclusive: ['json'],
    }),
    copy: Flags.boolean({ summary: 'Copy that report to the clipboard.', exclusive: ['json'] }),
    from: Flags.string({
      summary: 'Show a saved or pasted report instead of checking. Give - for stdin.',
      helpValue: 'FILE',
      exclusive: ['fix', 'client'],
    }),
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Doctor);
    const options = { ...flags, clients: flags.client && withoutAliases(flags.client), dryRun: flags['dry-run'] };
    await this.respond(flags, async (context) => {
      if (flags.from !== undefined)
        return (await import('../workflows/doctor/present-saved.ts')).presentSaved(context, flags.from, options);
      if (flags.config !== undefined)
        return (await import('../workflows/doctor/config-file.ts')).doctorOfFile(context, flags.config, options);
      if (flags.fix) return (await import('../workflows/repair/index.ts')).repair(context, options);
      return (await import('../workflows/doctor/index.ts')).doctor(context, options);
    });
  }
}
