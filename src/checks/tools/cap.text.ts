import * as v from 'valibot';
import { en, ja, zh } from '../client-phrases.ts';
import { defineFinding } from '../define-finding.ts';
import { limitRemedy, noRelayDetail } from './limit-remedy.ts';

const clientToolCap = defineFinding('client.tool-cap', () => ({
  details: v.object({
    offered: v.number(),
    cap: v.optional(v.number()),
    capCharacters: v.optional(v.number()),
    dropped: v.optional(v.number()),
    noRelay: noRelayDetail,
  }),
  en: {
    report: (f, w) => ({
      summary: f.details.cap
        ? `${en.who(f)} takes ${f.details.cap} tools${f.details.capCharacters ? ` with ${f.details.capCharacters} characters of description` : ''}, and Studio offers ${f.details.offered}`
        : f.details.capCharacters
          ? `${en.who(f)} takes ${f.details.capCharacters} characters of tool descriptions, and drops the tools that do not fit`
          : `${en.who(f)} drops ${f.details.dropped} of Studio's plugin tools because of their names`,
      remedy: limitRemedy('en', f, w),
    }),
    explain: (cli) => ({
      title: "The agent app does not take all of Studio's tools",
      meaning:
        "Some agent apps take only so many tools, or so much description, from one server or from all together, and some drop a plugin's tools for their names.",
      action: `Switch off servers that you do not need, or connect through the relay: ${cli('doctor --fix')}`,
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: f.details.cap
        ? `Studio のツールは ${f.details.offered} 個ありますが、${ja.who(f)} が扱えるのは ${f.details.cap} 個${f.details.capCharacters ? `（説明文は合計 ${f.details.capCharacters} 文字）` : ''}までです`
        : f.details.capCharacters
          ? `${ja.who(f)} が扱えるツールの説明文は合計 ${f.details.capCharacters} 文字までで、収まらないツールは読み込まれません`
          : `${ja.who(f)} は、名前を理由に Studio のプラグインのツール ${f.details.dropped} 個を読み込みません`,
      remedy: limitRemedy('ja', f, w),
    }),
    explain: (cli) => ({
      title: 'エージェントアプリが Studio のツールをすべては扱えません',
      meaning:
        '扱えるツールの数や説明文の長さ（サーバーごと、または合計）に上限があるアプリや、名前を理由にプラグインのツールを読み込まないアプリがあります。',
      action: `使わないサーバーをオフにするか、リレー経由で接続してください：${cli('doctor --fix')}`,
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: f.details.cap
        ? `Studio 提供 ${f.details.offered} 个工具，但 ${zh.who(f)} 最多只接受 ${f.details.cap} 个${f.details.capCharacters ? `，且说明合计不能超过 ${f.details.capCharacters} 个字符` : ''}`
        : f.details.capCharacters
          ? `${zh.who(f)} 最多只接受 ${f.details.capCharacters} 个字符的工具说明，放不下的工具会被丢弃`
          : `${zh.who(f)} 因名称原因丢弃了 Studio 的 ${f.details.dropped} 个插件工具`,
      remedy: limitRemedy('zh', f, w),
    }),
    explain: (cli) => ({
      title: 'Agent 应用无法接受 Studio 的全部工具',
      meaning: '有些 Agent 应用限制工具数量或说明长度（按单个服务器或按总数），有些会因名称而丢弃插件的工具。',
      action: `请关闭不需要的服务器，或通过中继连接：${cli('doctor --fix')}`,
    }),
  },
}));

export const toolCapFindings = [clientToolCap] as const;
