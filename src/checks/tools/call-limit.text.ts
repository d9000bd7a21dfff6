import * as v from 'valibot';
import { text } from '../../model/text-kinds.ts';
import { en, ja, zh } from '../client-phrases.ts';
import { defineFinding } from '../define-finding.ts';
import { limitRemedy, noRelayDetail } from './limit-remedy.ts';

const clientCallLimit = defineFinding('client.call-limit', () => ({
  details: v.object({
    seconds: v.number(),
    /**
     * The simplest way to avoid the client's timeout: raise it (`setting`), use Studio's stdio server (`bridge`), or
     * use our relay (`relay`). Even when `cure` is `bridge`, `doctor --fix` prefers to switch the client to the relay.
     */
    cure: v.picklist(['setting', 'bridge', 'relay']),
    reported: v.optional(v.boolean()),
    /** A second, longer timeout that some users of the app report, such as 240 s for Claude Desktop. */
    orSeconds: v.optional(v.number()),
    noRelay: noRelayDetail,
    outlasted: v.optional(v.object({ tool: text('tool'), seconds: v.number(), at: text('time') })),
  }),
  en: {
    report: (f, w) => {
      const { seconds, orSeconds, cure, reported, outlasted } = f.details;
      const seen = outlasted
        ? `. "${outlasted.tool}" took ${outlasted.seconds} s (${w.ago(outlasted.at)}), and Studio finished that work`
        : '';
      return {
        summary: `${en.who(f)} ${reported ? 'is reported to stop' : 'stops'} waiting after ${seconds}${orSeconds ? ` or ${orSeconds}` : ''} s${cure === 'bridge' ? ' over HTTP' : ''}, but a build can take 20 minutes${seen}`,
        remedy: limitRemedy('en', f, w),
      };
    },
    explain: (cli) => ({
      title: 'The agent app stops waiting before Studio has finished',
      meaning:
        'A play-test can take 3 minutes and a build 20, but most agent apps give up sooner and report a timeout. Studio still finishes the work, so look in Studio before the agent tries again.',
      action: `Run ${cli('doctor --fix')}, then restart the agent app. It raises the limit, or connects the app through the relay.`,
    }),
  },
  ja: {
    report: (f, w) => {
      const { seconds, orSeconds, cure, reported, outlasted } = f.details;
      const seen = outlasted
        ? `。「${outlasted.tool}」は ${outlasted.seconds} 秒かかりましたが（${w.ago(outlasted.at)}）、Studio はその作業を終えています`
        : '';
      return {
        summary: `ビルドには最長 20 分かかりますが、${ja.who(f)} は${cure === 'bridge' ? ' HTTP では' : ''} ${seconds} 秒${orSeconds ? `または ${orSeconds} 秒` : ''}で打ち切ってしま${reported ? 'うことがあるようです' : 'います'}${seen}`,
        remedy: limitRemedy('ja', f, w),
      };
    },
    explain: (cli) => ({
      title: 'Studio の作業が終わる前に、エージェントアプリがあきらめます',
      meaning:
        'テストプレイには最長 3 分、ビルドには最長 20 分かかりますが、多くのエージェントアプリはその前にタイムアウトします。その場合も Studio は作業を最後まで行うので、エージェントにやり直させる前に Studio で結果を確かめてください。',
      action: `${cli('doctor --fix')} を実行してから、エージェントアプリを再起動してください。待ち時間を延ばすか、リレー経由の接続に切り替えます。`,
    }),
  },
  zh: {
    report: (f, w) => {
      const { seconds, orSeconds, cure, reported, outlasted } = f.details;
      const seen = outlasted
        ? `。“${outlasted.tool}”用了 ${outlasted.seconds} 秒（${w.ago(outlasted.at)}），Studio 已完成这项工作`
        : '';
      return {
        summary: `构建最长需要 20 分钟，但${reported ? '据用户反馈，' : ' '}${zh.who(f)} ${cure === 'bridge' ? '通过 HTTP 连接时' : ''}只等待 ${seconds} 秒${orSeconds ? `或 ${orSeconds} 秒` : ''}${seen}`,
        remedy: limitRemedy('zh', f, w),
      };
    },
    explain: (cli) => ({
      title: 'Studio 还没做完，Agent 应用就不再等待了',
      meaning:
        '试玩最长需要 3 分钟，构建最长需要 20 分钟，而多数 Agent 应用会提前放弃并报告超时。Studio 仍会把工作做完，所以让 Agent 重试之前，请先到 Studio 中查看结果。',
      action: `请运行 ${cli('doctor --fix')}，然后重启 Agent 应用。它会延长等待时间，或改用中继连接。`,
    }),
  },
}));

export const callLimitFindings = [clientCallLimit] as const;
