import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import xterm from '@xterm/headless';
import { expect } from 'vitest';
import { FINDING_IDS } from '../../src/checks/finding.ts';
import { promptMessages } from '../../src/messages/cli/prompts.ts';
import { guidedMessages } from '../../src/messages/commands/guided.ts';
import { KEYS, runInTerminal } from './pty.ts';

const [COLUMNS, ROWS] = [80, 24];

/**
 * What the interactive guide (`narraleaf` with no command) must not show unless asked: finding ids, technical words
 * such as "stdio", diffs, paths, versions and commands.
 */
export const JARGON = new RegExp(
  [
    ...FINDING_IDS.map((id) => id.replace('.', '\\.')),
    'stdio|timeout|relay|bridge|リレー|ブリッジ|タイムアウト|中继|桥接|超时',
    '^ *[-+] \\S+: |mcpServers|narraleaf-report:|~[\\\\/]|\\.(?:json|toml|c?js)\\b|\\b\\d+\\.\\d+\\.\\d+(?![.\\d])(?<!127\\.0\\.0|0\\.0\\.1)',
    '\\b(?:doctor|npx|node)\\b|(?<![\\w-])--[a-z]|narraleaf (?:setup|undo|port)',
  ].join('|'),
  'gim',
);

/**
 * Plays a user of the interactive guide (`narraleaf` with no command) in an emulated 80×24 terminal. At each prompt, it
 * asserts that nothing printed since the last prompt has scrolled away. Text matching ignores line wrapping.
 */
export function novelist(home, language = 'en', env = {}) {
  const terminal = runInTerminal(home, ['--lang', language], { columns: COLUMNS, rows: ROWS, env });
  const screen = new xterm.Terminal({ cols: COLUMNS, rows: ROWS, scrollback: 5000, allowProposedApi: true });
  terminal.onData((data) => screen.write(data));
  const say = promptMessages[language];
  const { menu, whatNext } = guidedMessages[language];
  const questions = [];
  let firstUnreadRow = 0;

  const loosely = (text) =>
    Array.from(text.replaceAll(/\s/g, ''), (each) => each.replace(/[$()*+.?[\\\]^{|}]/, '\\$&')).join('\\s*');
  const sees = (...texts) => terminal.waitFor(new RegExp(texts.map(loosely).join('[^]*?')));
  const lines = () => {
    const { active } = screen.buffer;
    return Array.from({ length: active.length }, (_, row) => active.getLine(row).translateToString(true));
  };

  async function takesTurn(isQuestion) {
    await new Promise((resolve) => screen.write('', resolve));
    const { baseY, cursorY } = screen.buffer.active;
    expect(lines().slice(firstUnreadRow, baseY).join('\n').trim(), 'scrolled away unread').toBe('');
    // Note the terminal row where the CLI's next output will start. An answered prompt shrinks to one `? ` line.
    firstUnreadRow = isQuestion ? lines().findLastIndex((line) => line.startsWith('? ')) + 1 : baseY + cursorY;
  }

  /** Presses Enter at each "Press Enter to go on" pause, until the texts in `until` have appeared in order. */
  async function readsUntil(...until) {
    for (;;) {
      const shown = await terminal.waitFor(new RegExp(`${loosely(say.goOn)}|${until.map(loosely).join('[^]*?')}`));
      if (!new RegExp(`^${loosely(say.goOn)}$`).test(shown)) return;
      await takesTurn(false);
      terminal.send(KEYS.enter);
    }
  }

  /** Waits for a menu question and picks the choice that starts with `label`, or else the default choice. */
  async function chooses(question, label?) {
    await readsUntil(question, say.chooseKeys);
    await takesTurn(true);
    // Each key press redraws the menu, so the last ❯ in the output marks the selected choice.
    const isOnLabel = () => label === undefined || terminal.text().split('❯').at(-1).trimStart().startsWith(label);
    while (!isOnLabel()) {
      terminal.send(KEYS.down);
      await sees('❯', say.chooseKeys);
    }
    terminal.send(KEYS.enter);
    await sees('✔', question);
    questions.push(question);
  }

  async function isAskedTo(...texts) {
    await readsUntil(...texts, say.escapeKey);
    await takesTurn(false);
  }

  return {
    ...terminal,
    questions,
    sees,
    chooses,
    isAskedTo,
    hasSeen: (text) => new RegExp(loosely(text)).test(terminal.text()),
    timesSeen: (text) =>
      lines()
        .join('')
        .match(new RegExp(loosely(text), 'g'))?.length ?? 0,
    jargon: () => terminal.text().match(JARGON) ?? [],
    agrees: (question) => chooses(question, say.yes),
    declines: (question) => chooses(question, say.no),
    opens: (item) => chooses(whatNext, menu[item]),
    async skips(...texts) {
      await isAskedTo(...texts);
      terminal.send(KEYS.escape);
    },
    async quits() {
      await chooses(whatNext, menu.quit);
      return terminal.exit;
    },
  };
}

/**
 * Starts a stdio MCP server, connects as a client called `name`, and calls `tool`. If `tool` is null, it lists the
 * tools instead.
 */
export async function callAs(home, name, { command, args }, tool = 'agent_status', toolArguments = {}) {
  const client = new Client({ name, version: '1.0.0' });
  await client.connect(new StdioClientTransport({ command, args, env: home.env, stderr: 'ignore' }));
  const result = tool ? await client.callTool({ name: tool, arguments: toolArguments }) : await client.listTools();
  await client.close();
  return result;
}
