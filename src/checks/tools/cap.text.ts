import * as v from 'valibot';
import { clientPhrases, switchOf } from '../client-phrases.ts';
import { defineFinding } from '../define-finding.ts';

const { en: e, ja: j, zh: z } = clientPhrases;

const clientToolCap = defineFinding('client.tool-cap', () => ({
  /**
   * `cap` is set when Studio offers more tools than the client takes. `dropped` counts tools whose names the client
   * rejects.
   */
  details: v.object({ offered: v.number(), cap: v.optional(v.number()), dropped: v.optional(v.number()) }),
  en: {
    report: (f, w) => ({
      summary: f.details.cap
        ? `${e.who(f)} takes ${f.details.cap} tools, and Studio offers ${f.details.offered}`
        : `${e.who(f)} drops ${f.details.dropped} of Studio's plugin tools because of their names`,
      remedy: `Through the relay the agent can use them all: ${w.cli(switchOf(f, 'relay'))}`,
    }),
    explain: (cli) => ({
      title: "The agent app does not take all of Studio's tools",
      meaning:
        "Some agent apps take only so many tools, from one server or from all together, and some drop a plugin's tools for their names.",
      action: `Switch off servers that you do not need, or connect through the relay: ${cli('doctor --fix --transport relay')}`,
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: f.details.cap
        ? `Studio のツールは ${f.details.offered} 個ありますが、${j.who(f)} が扱えるのは ${f.details.cap} 個までです`
        : `${j.who(f)} は、名前を理由に Studio のプラグインのツール ${f.details.dropped} 個を読み込みません`,
      remedy: `リレー経由なら、すべてのツールを使えます：${w.cli(switchOf(f, 'relay'))}`,
    }),
    explain: (cli) => ({
      title: 'エージェントアプリが Studio のツールをすべては扱えません',
      meaning:
        '扱えるツールの数（サーバーごと、または合計）に上限があるアプリや、名前を理由にプラグインのツールを読み込まないアプリがあります。',
      action: `使わないサーバーをオフにするか、リレー経由で接続してください：${cli('doctor --fix --transport relay')}`,
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: f.details.cap
        ? `Studio 提供 ${f.details.offered} 个工具，但 ${z.who(f)} 最多只接受 ${f.details.cap} 个`
        : `${z.who(f)} 因名称原因丢弃了 Studio 的 ${f.details.dropped} 个插件工具`,
      remedy: `通过中继，Agent 可以使用全部工具：${w.cli(switchOf(f, 'relay'))}`,
    }),
    explain: (cli) => ({
      title: 'Agent 应用无法接受 Studio 的全部工具',
      meaning: '有些 Agent 应用限制工具数量（按单个服务器或按总数），有些会因名称而丢弃插件的工具。',
      action: `请关闭不需要的服务器，或通过中继连接：${cli('doctor --fix --transport relay')}`,
    }),
  },
}));

export const toolCapFindings = [clientToolCap] as const;
