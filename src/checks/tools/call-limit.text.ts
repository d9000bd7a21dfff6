import * as v from 'valibot';
import { text } from '../../model/text-kinds.ts';
import { clientPhrases, switchOf } from '../client-phrases.ts';
import { defineFinding } from '../define-finding.ts';

const { en: e, ja: j, zh: z } = clientPhrases;

const clientCallLimit = defineFinding('client.call-limit', () => ({
  details: v.object({
    seconds: v.number(),
    cure: v.picklist(['setting', 'bridge', 'relay']),
    /** True when we know the client's timeout only from its users' reports. */
    reported: v.optional(v.boolean()),
    /** The last call in Studio's log that took longer than the client's timeout. */
    outlasted: v.optional(v.object({ tool: text('tool'), seconds: v.number(), at: text('time') })),
  }),
  en: {
    report: (f, w) => {
      const { seconds, cure, reported, outlasted } = f.details;
      const seen = outlasted
        ? `. "${outlasted.tool}" took ${outlasted.seconds} s (${w.ago(outlasted.at)}), and Studio finished that work`
        : '';
      return {
        summary: `${e.who(f)} ${reported ? 'is reported to stop' : 'stops'} waiting after ${seconds} s${cure === 'bridge' ? ' over HTTP' : ''}, but a build can take 20 minutes${seen}`,
        remedy: {
          setting: e.fix(f, w),
          bridge: `No setting of the entry gets past that, but Studio's bridge does: ${w.cli(switchOf(f, 'stdio'))}`,
          relay: `No setting of the entry gets past that, but the relay does: ${w.cli(switchOf(f, 'relay'))}`,
        }[cure],
      };
    },
    explain: (cli) => ({
      title: 'The agent app stops waiting before Studio has finished',
      meaning:
        'A play-test can take 3 minutes and a build 20, but most agent apps give up sooner and report a timeout. Studio still finishes the work, so look in Studio before the agent tries again.',
      action: `Run ${cli('doctor --fix')}, then restart the agent app. It raises the limit, or offers another way to connect.`,
    }),
  },
  ja: {
    report: (f, w) => {
      const { seconds, cure, reported, outlasted } = f.details;
      const seen = outlasted
        ? `。「${outlasted.tool}」は ${outlasted.seconds} 秒かかりましたが（${w.ago(outlasted.at)}）、Studio はその作業を終えています`
        : '';
      return {
        summary: `ビルドには最長 20 分かかりますが、${j.who(f)} は${cure === 'bridge' ? ' HTTP では' : ''} ${seconds} 秒で待つのをやめ${reported ? 'ると報告されています' : 'ます'}${seen}`,
        remedy: {
          setting: j.fix(f, w),
          bridge: `この接続の設定では延ばせませんが、Studio のブリッジなら待てます：${w.cli(switchOf(f, 'stdio'))}`,
          relay: `この接続の設定では延ばせませんが、リレーなら待てます：${w.cli(switchOf(f, 'relay'))}`,
        }[cure],
      };
    },
    explain: (cli) => ({
      title: 'Studio の作業が終わる前に、エージェントアプリが待つのをやめます',
      meaning:
        'テストプレイには最長 3 分、ビルドには最長 20 分かかりますが、多くのエージェントアプリはその前にタイムアウトします。その場合も Studio は作業を最後まで行うので、エージェントにやり直させる前に Studio で結果を確かめてください。',
      action: `${cli('doctor --fix')} を実行してから、エージェントアプリを再起動してください。待ち時間を延ばすか、別の接続方法をご案内します。`,
    }),
  },
  zh: {
    report: (f, w) => {
      const { seconds, cure, reported, outlasted } = f.details;
      const seen = outlasted
        ? `。“${outlasted.tool}”用了 ${outlasted.seconds} 秒（${w.ago(outlasted.at)}），Studio 已完成这项工作`
        : '';
      return {
        summary: `构建最长需要 20 分钟，但${reported ? '据用户反馈，' : ' '}${z.who(f)} ${cure === 'bridge' ? '通过 HTTP 连接时' : ''}只等待 ${seconds} 秒${seen}`,
        remedy: {
          setting: z.fix(f, w),
          bridge: `此连接的设置无法延长，改用 Studio 的桥接程序即可：${w.cli(switchOf(f, 'stdio'))}`,
          relay: `此连接的设置无法延长，改用中继即可：${w.cli(switchOf(f, 'relay'))}`,
        }[cure],
      };
    },
    explain: (cli) => ({
      title: 'Studio 还没做完，Agent 应用就不再等待了',
      meaning:
        '试玩最长需要 3 分钟，构建最长需要 20 分钟，而多数 Agent 应用会提前放弃并报告超时。Studio 仍会把工作做完，所以让 Agent 重试之前，请先到 Studio 中查看结果。',
      action: `请运行 ${cli('doctor --fix')}，然后重启 Agent 应用。它会延长等待时间，或建议另一种连接方式。`,
    }),
  },
}));

export const callLimitFindings = [clientCallLimit] as const;
