import * as v from 'valibot';
import { text } from '../../model/text-kinds.ts';
import { en, ja, zh } from '../client-phrases.ts';
import { commonSteps } from '../common-steps.ts';
import { defineFinding } from '../define-finding.ts';

const bridgeOldStudio = defineFinding('bridge.old-studio', () => ({
  details: v.object({
    command: text('file'),
    /** The version of the older Studio executable that the client's config starts. */
    version: text('term'),
    running: text('term'),
  }),
  en: {
    report: (f, w) => ({
      summary: `Studio ${f.details.running} is open, but ${f.file} starts the older ${f.details.version}, which the agent would open once Studio is closed: ${f.details.command}`,
      remedy: f.fixable
        ? en.fixAdvice(f, w)
        : `Put the newer Studio's path in place of PATH: ${w.cli(`setup ${f.clients?.join(' ')} --transport stdio --studio PATH`)}`,
    }),
    explain: (cli) => ({
      title: 'The entry starts an older Studio',
      meaning:
        "Studio was updated, and the entry still names the old copy. All is well while the new Studio is open. Once it is closed, the agent's next call opens the old one.",
      action: commonSteps.en.repair(cli),
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: `起動中の Studio は ${f.details.running} ですが、${f.file} は古い ${f.details.version} を指しています。Studio を閉じると、エージェントは古いほうを開いてしまいます：${f.details.command}`,
      remedy: f.fixable
        ? ja.fixAdvice(f, w)
        : `PATH を新しい Studio のパスに置き換えて実行してください：${w.cli(`setup ${f.clients?.join(' ')} --transport stdio --studio PATH`)}`,
    }),
    explain: (cli) => ({
      title: '接続設定が古い Studio を指しています',
      meaning:
        'Studio を更新したあとも、接続設定には古いほうが書かれたままです。新しい Studio を開いている間は問題ありませんが、閉じると、エージェントの次の呼び出しで古いほうが開きます。',
      action: commonSteps.ja.repair(cli),
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: `正在运行的 Studio 是 ${f.details.running}，但 ${f.file} 指向旧版 ${f.details.version}。关闭 Studio 后，Agent 会打开旧版：${f.details.command}`,
      remedy: f.fixable
        ? zh.fixAdvice(f, w)
        : `请把 PATH 换成新版 Studio 的路径后运行：${w.cli(`setup ${f.clients?.join(' ')} --transport stdio --studio PATH`)}`,
    }),
    explain: (cli) => ({
      title: '连接配置指向旧版 Studio',
      meaning:
        'Studio 更新后，连接配置里写的仍是旧的那一份。新版开着时没有问题；一旦关闭，Agent 的下一次调用就会打开旧版。',
      action: commonSteps.zh.repair(cli),
    }),
  },
}));

export const oldStudioFindings = [bridgeOldStudio] as const;
