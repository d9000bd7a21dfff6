import * as Flags from '@oclif/core/flags';
import { BaseCommand } from './cli/base.ts';

export default class Uninstall extends BaseCommand {
  static override summary = 'Remove everything that this program set up.';

  static override description =
    "Takes the entries that it wrote out of every agent app, and deletes the relay's copy, the files and skills that it created and nobody has changed, and its backups, which hold tokens. An entry for Studio that you wrote or edited goes only on a yes typed in a terminal. This cannot be undone. Studio and your projects are not touched.";

  static override examples = ['<%= config.bin %> uninstall --dry-run', '<%= config.bin %> uninstall'];

  static override flags = {
    yes: Flags.boolean({ char: 'y', summary: 'Do not ask, and leave whatever you wrote or edited.' }),
    'dry-run': Flags.boolean({ summary: 'Show the plan and change nothing.' }),
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Uninstall);
    const { uninstall } = await import('../workflows/uninstall/index.ts');
    await this.respond(flags, (context) => uninstall(context, { yes: flags.yes, dryRun: flags['dry-run'] }));
  }
}
