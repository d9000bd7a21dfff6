import * as Args from '@oclif/core/args';
import { BaseCommand } from './cli/base.ts';

/** Matches pasted text that starts with a dash but is not a flag, such as `-32001: Agent access is…`. */
const DASHED_TEXT = /^-(?:\d|[^=]*\s)/;

export default class Explain extends BaseCommand {
  static override summary = 'Explain a refusal code, a finding, a label or a pasted error in plain words.';
  static override examples = [
    '<%= config.bin %> explain',
    '<%= config.bin %> explain writes_disabled',
    '<%= config.bin %> explain "The narraleaf MCP server is not logged in"',
    '<%= config.bin %> explain < error.txt',
  ];
  static override strict = false;

  static override args = {
    text: Args.string({ description: 'What to explain. Read from stdin when left out or given as -.' }),
  };

  async run(): Promise<void> {
    this.argv = this.argv.map((word) => (DASHED_TEXT.test(word) ? ` ${word}` : word));
    const { argv, flags } = await this.parse(Explain);
    const { explain } = await import('../workflows/explain.ts');
    await this.respond(flags, (context) => explain(context, argv.join(' ').trim()));
  }
}
