import * as v from 'valibot';
import type { Language } from '../../model/language.ts';
import { text } from '../../model/text-kinds.ts';
import { clientPhrases, en, ja, zh } from '../client-phrases.ts';
import { defineFinding, type MaskedFinding } from '../define-finding.ts';

const details = v.object({
  /** The config key that holds the client's tool permission rule. Absent if an environment variable sets the rule. */
  key: v.optional(text('key')),
  variable: v.optional(text('variable')),
  value: v.optional(text('key')),
  count: v.number(),
  /** The first few tools that the client's rule hides or refuses. Absent when it affects all tools. */
  tools: v.optional(v.array(text('tool'))),
  /** The folders in which the client's permission rule applies. Absent when it applies in all folders. */
  folders: v.optional(v.array(text('project-folder'))),
});

type Lost = MaskedFinding<v.InferOutput<typeof details>>;

const clientToolsHidden = defineFinding('client.tools-hidden', () => ({
  details,
  en: {
    report: (f, w) => ({
      summary: `${en.who(f)} hides ${f.details.tools ? `${f.details.count} of Studio's tools (${toolsOf(f)})` : "all of Studio's tools"} from the agent${whereIn('en', f)}, because of ${ruleOf('en', f)}`,
      remedy: f.fixable
        ? `If you did not mean that, run ${w.cli('doctor --fix')} in a terminal and answer yes`
        : `If you did not mean that, change the setting or ask whoever made it. Then restart ${en.who(f)}`,
    }),
    explain: (cli) => ({
      title: "The agent app hides Studio's tools from the agent",
      meaning:
        "The agent app connects, and may say so, but a filter or a deny rule in its own settings keeps Studio's tools from the agent.",
      action: `${cli('doctor')} names the file and the rule. In a terminal, ${cli('doctor --fix')} asks whether to lift it.`,
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: `${ruleOf('ja', f)} により、${ja.who(f)} は${whereIn('ja', f)} Studio のツール${f.details.tools ? `のうち ${f.details.count} 個（${toolsOf(f)}）を` : 'をすべて'}エージェントから隠しています`,
      remedy: f.fixable
        ? `意図した設定でなければ、ターミナルで ${w.cli('doctor --fix')} を実行し、「はい」と答えてください`
        : `意図した設定でなければ、変更するか設定した方に相談してください。そのあと ${ja.who(f)} を再起動してください`,
    }),
    explain: (cli) => ({
      title: 'エージェントアプリが Studio のツールを隠しています',
      meaning:
        '接続はできていて「接続済み」と表示されることもありますが、エージェントアプリ側のフィルターや拒否ルールのため、Studio のツールがエージェントに渡りません。',
      action: `どのファイルのどのルールかは ${cli('doctor')} で分かります。ターミナルで ${cli('doctor --fix')} を実行すると、解除するかどうかをお尋ねします。`,
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: `由于 ${ruleOf('zh', f)}，${zh.who(f)} ${whereIn('zh', f)}向 Agent 隐藏了 Studio 的${f.details.tools ? ` ${f.details.count} 个工具（${toolsOf(f)}）` : '全部工具'}`,
      remedy: f.fixable
        ? `如果这不是你的本意，请在终端中运行 ${w.cli('doctor --fix')} 并回答“是”`
        : `如果这不是你的本意，请修改这项设置或联系设置它的人，然后重启 ${zh.who(f)}`,
    }),
    explain: (cli) => ({
      title: 'Agent 应用向 Agent 隐藏了 Studio 的工具',
      meaning:
        'Agent 应用已经连上，也可能显示“已连接”，但它自己设置中的过滤器或拒绝规则使 Agent 拿不到 Studio 的工具。',
      action: `${cli('doctor')} 会指出是哪个文件中的哪条规则。在终端中运行 ${cli('doctor --fix')}，它会询问是否解除。`,
    }),
  },
}));

const clientCallsRefused = defineFinding('client.calls-refused', () => ({
  details,
  en: {
    report: (f, w) => ({
      summary: `${en.who(f)} may not ask you for approval${whereIn('en', f)}, because of ${ruleOf('en', f)}. So it refuses ${f.details.tools ? `${f.details.count} of Studio's tools (${toolsOf(f)})` : 'every call to Studio'}`,
      remedy: f.fixable
        ? `To approve Studio's tools in advance, run ${w.cli('doctor --fix')} in a terminal and answer yes`
        : `Change that setting, or ask whoever made it. Then restart ${en.who(f)}`,
    }),
    explain: (cli) => ({
      title: "The agent app refuses to call Studio's tools",
      meaning:
        'The agent sees the tools, but the app is set never to ask for approval and they are not approved in advance. The call never reaches Studio.',
      action: `In a terminal, ${cli('doctor --fix')} asks whether to approve Studio's tools in advance.`,
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: `${ruleOf('ja', f)} により、${ja.who(f)} は${whereIn('ja', f)}承認を求めることができず、Studio の${f.details.tools ? `ツールのうち ${f.details.count} 個（${toolsOf(f)}）の呼び出しを` : '呼び出しをすべて'}拒否します`,
      remedy: f.fixable
        ? `Studio のツールをあらかじめ承認するには、ターミナルで ${w.cli('doctor --fix')} を実行し、「はい」と答えてください`
        : `その設定を変更するか、設定した方に相談してください。そのあと ${ja.who(f)} を再起動してください`,
    }),
    explain: (cli) => ({
      title: 'エージェントアプリが Studio のツールの呼び出しを拒否します',
      meaning:
        'ツールはエージェントに見えていますが、アプリが承認を求めない設定になっていて、事前の承認もありません。呼び出しは Studio に届きません。',
      action: `ターミナルで ${cli('doctor --fix')} を実行すると、Studio のツールをあらかじめ承認するかどうかをお尋ねします。`,
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: `由于 ${ruleOf('zh', f)}，${zh.who(f)} ${whereIn('zh', f)}无法请你批准，因此会拒绝${f.details.tools ? `调用 Studio 的 ${f.details.count} 个工具（${toolsOf(f)}）` : '所有对 Studio 的调用'}`,
      remedy: f.fixable
        ? `如需预先批准 Studio 的工具，请在终端中运行 ${w.cli('doctor --fix')} 并回答“是”`
        : `请修改这项设置或联系设置它的人，然后重启 ${zh.who(f)}`,
    }),
    explain: (cli) => ({
      title: 'Agent 应用拒绝调用 Studio 的工具',
      meaning: 'Agent 能看到这些工具，但应用被设为从不请求批准，而工具又没有被预先批准。调用根本到不了 Studio。',
      action: `在终端中运行 ${cli('doctor --fix')}，它会询问是否预先批准 Studio 的工具。`,
    }),
  },
}));

export const toolAccessFindings = [clientToolsHidden, clientCallsRefused] as const;

function ruleOf(language: Language, { file, details: { key, variable, value } }: Lost): string {
  if (variable !== undefined)
    return { en: `the variable ${variable}`, ja: `環境変数 ${variable}`, zh: `环境变量 ${variable}` }[language];
  const rule = value === undefined ? `"${key}"` : `"${key}": "${value}"`;
  return { en: `${rule} in ${file}`, ja: `${file} の ${rule}`, zh: `${file} 中的 ${rule}` }[language];
}

function whereIn(language: Language, { details: { folders } }: Lost): string {
  if (!folders) return '';
  const named = clientPhrases[language].folders(folders);
  return { en: ` in ${named}`, ja: ` ${named} では`, zh: `在 ${named} 中` }[language];
}

function toolsOf({ details: { tools = [], count } }: Lost): string {
  return [...tools, ...(count > tools.length ? ['…'] : [])].join(', ');
}
