import * as v from 'valibot';
import { codeExplanations } from '../../messages/studio/refusal-codes.ts';
import { REFUSAL_CODES } from '../../model/of-studio/refusal.ts';
import { text } from '../../model/text-kinds.ts';
import { defineFinding } from '../define-finding.ts';

const logRefusals = defineFinding('log.refusals', () => ({
  details: v.object({
    refusals: v.array(
      v.object({
        code: v.picklist(REFUSAL_CODES),
        count: v.number(),
        last: v.pipe(text('time'), v.isoTimestamp()),
        tool: text('tool'),
      }),
    ),
  }),
  en: {
    report: ({ details: { refusals } }, { cli, ago }) => {
      const told = codeExplanations.en(cli);
      const each = refusals.map(
        ({ code, count, last }) => `${told[code].title} (${code} ×${count}, latest ${ago(last)})`,
      );
      return {
        summary: `In the last day Studio refused the agent: ${each.join('; ')}`,
        remedy: refusals.map(({ code }) => `${told[code].title}: ${told[code].action}`).join('\n'),
      };
    },
    explain: (cli) => ({
      title: 'Studio refused the agent lately',
      meaning: "According to Studio's log, calls were refused in the last day for a reason that only you can remove.",
      action: `See each refusal and its next step: ${cli('log --since 1d')}`,
    }),
  },
  ja: {
    report: ({ details: { refusals } }, { cli, ago }) => {
      const told = codeExplanations.ja(cli);
      const each = refusals.map(
        ({ code, count, last }) => `${told[code].title}（${code} ×${count}、直近：${ago(last)}）`,
      );
      return {
        summary: `この 24 時間に Studio がエージェントの操作を拒否しました：${each.join('、')}`,
        remedy: refusals.map(({ code }) => `${told[code].title}：${told[code].action}`).join('\n'),
      };
    },
    explain: (cli) => ({
      title: '最近、Studio がエージェントの操作を拒否しました',
      meaning: 'Studio のログによると、この 24 時間に、あなたにしか解消できない理由で拒否された操作があります。',
      action: `それぞれの内容と対処を確かめてください：${cli('log --since 1d')}`,
    }),
  },
  zh: {
    report: ({ details: { refusals } }, { cli, ago }) => {
      const told = codeExplanations.zh(cli);
      const each = refusals.map(
        ({ code, count, last }) => `${told[code].title}（${code} ×${count}，最近一次：${ago(last)}）`,
      );
      return {
        summary: `过去 24 小时内，Studio 拒绝过 Agent 的操作：${each.join('；')}`,
        remedy: refusals.map(({ code }) => `${told[code].title}：${told[code].action}`).join('\n'),
      };
    },
    explain: (cli) => ({
      title: 'Studio 最近拒绝过 Agent 的操作',
      meaning: 'Studio 的日志显示，过去 24 小时内有调用被拒绝，而原因只有你能消除。',
      action: `查看每一项及其处理办法：${cli('log --since 1d')}`,
    }),
  },
}));

export const refusalFindings = [logRefusals] as const;
