import * as Args from '@oclif/core/args';
import * as Flags from '@oclif/core/flags';
import { CLIENT_NAMES, withoutAliases } from '../clients/aliases.ts';
import { APPS_WITHOUT_FILE } from '../clients/by-hand/index.ts';
import { WRITABLE_SCOPES } from '../model/client-id.ts';
import { CONNECTIONS } from '../model/connection.ts';
import { BaseCommand } from './cli/base.ts';

export default class Setup extends BaseCommand {
  static override summary = 'Connect an agent app to Studio.';

  static override description =
    "Writes the NarraLeaf entry, with the port and token from Studio's profile, and leaves the rest of the file as it is. With no agent app named, it offers a list.";

  static override examples = [
    '<%= config.bin %> setup',
    '<%= config.bin %> setup claude-code --scope user',
    '<%= config.bin %> setup codex cursor --transport stdio',
    '<%= config.bin %> setup --all --dry-run',
    '<%= config.bin %> setup codex --skills',
    '<%= config.bin %> setup gemini --remove',
    '<%= config.bin %> setup other --print',
  ];

  static override args = {
    client: Args.string({
      description: 'The agent apps to connect.',
      options: [...CLIENT_NAMES, ...APPS_WITHOUT_FILE.map(({ id }) => id)],
      multiple: true,
    }),
  };

  static override flags = {
    scope: Flags.option({
      options: WRITABLE_SCOPES,
      default: 'user' as const,
      summary:
        "user: every folder. project: this folder's shared file. local: this folder, for you alone (Claude Code).",
    })(),
    transport: Flags.option({
      options: CONNECTIONS,
      summary:
        "Overrides the connection that is chosen for the app. stdio is Studio's own bridge. relay gets past an app's limits.",
    })(),
    studio: Flags.string({ summary: "Studio's executable, when it cannot be found.", helpValue: 'PATH' }),
    all: Flags.boolean({ summary: 'Connect every agent app that is installed.' }),
    remove: Flags.boolean({
      summary: 'Take the entry out instead.',
      exclusive: ['print', 'copy', 'transport', 'studio'],
    }),
    skills: Flags.boolean({
      summary: "Copy Studio's game-making skill to the app instead. It asks before replacing one that differs.",
      exclusive: ['print', 'copy', 'transport', 'remove'],
    }),
    print: Flags.boolean({ summary: 'Print the entry, token included, and change no config.' }),
    copy: Flags.boolean({ summary: 'Copy the entry, token included, and change no config.' }),
    yes: Flags.boolean({ char: 'y', summary: 'Also remove local entries that would take its place, without asking.' }),
    'dry-run': Flags.boolean({ summary: 'Show the plan and change nothing.' }),
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Setup);
    const options = { ...flags, clients: withoutAliases(args.client ?? []), dryRun: flags['dry-run'] };
    await this.respond(flags, async (context) => (await import('../workflows/setup/index.ts')).setup(context, options));
  }
}
