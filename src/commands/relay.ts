import * as Flags from '@oclif/core/flags';
import { MIN_TOOLS, WAIT_LIMIT_SECONDS } from '../model/relay-options.ts';
import { BaseCommand } from './cli/base.ts';

export default class Relay extends BaseCommand {
  static override summary = "Pass an agent app's calls on to Studio, within that app's limits.";

  static override description =
    "An MCP server on stdin and stdout, which the agent app starts. It follows Studio's port and token, lets a call of any length finish, hands a long result over in parts, and tells the agent why Studio cannot be reached. It never opens Studio.";

  static override examples = [
    '<%= config.bin %> relay --client trae',
    '<%= config.bin %> relay --wait-limit 25 --max-tools 40',
  ];

  static override flags = {
    client: Flags.string({
      summary:
        "The agent app that starts the relay. The relay keeps to that app's limits, and to your rules for its tools.",
      helpValue: 'ID',
    }),
    'wait-limit': Flags.integer({
      summary:
        "After this long, answer that Studio is still working. 0 means never. By default just under the app's own limit, or else 55.",
      helpValue: 'SECONDS',
      min: WAIT_LIMIT_SECONDS.min,
      max: WAIT_LIMIT_SECONDS.max,
    }),
    'max-tools': Flags.integer({
      summary: 'List at most this many tools. The agent reaches the rest through studio_read and studio_write.',
      helpValue: 'N',
      min: MIN_TOOLS,
    }),
    'plain-names': Flags.boolean({ summary: 'Write - for __ in tool names, for an app that drops such tools.' }),
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Relay);
    const { relay } = await import('../workflows/relay/index.ts');
    const seconds = flags['wait-limit'];
    await relay(flags, {
      client: flags.client,
      waitLimitMs: seconds === undefined ? undefined : seconds * 1000,
      maxTools: flags['max-tools'],
      plainNames: flags['plain-names'],
    });
    // The relay has finished. If stdout still has unwritten data, the agent app has stopped reading it. We exit now,
    // because waiting for that data to be written would never end.
    if (process.stdout.writableLength > 0) process.exit();
  }
}
