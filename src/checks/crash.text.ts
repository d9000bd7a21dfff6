import * as v from 'valibot';
import { text } from '../model/text-kinds.ts';
import { defineFinding } from './define-finding.ts';

const checkCrashed = defineFinding('check.crashed', () => ({
  details: v.object({ check: text('term'), error: text('term') }),
  en: {
    report: ({ details }, { cli }) => ({
      summary: `One check (${details.check}) stopped on a fault in this tool: ${details.error}`,
      remedy: `The other results still hold. To report the fault: ${cli('doctor --copy')}`,
    }),
    explain: (cli) => ({
      title: 'One check could not be finished',
      meaning:
        'This tool ran into a fault of its own. That says nothing about your setup, and the other checks still hold.',
      action: `If it happens again, send the report to whoever gave you this tool: ${cli('doctor --copy')}`,
    }),
  },
  ja: {
    report: ({ details }, { cli }) => ({
      summary: `このツールの不具合で、確認の一つ（${details.check}）が中断しました：${details.error}`,
      remedy: `ほかの結果には影響しません。不具合を報告するには：${cli('doctor --copy')}`,
    }),
    explain: (cli) => ({
      title: '最後まで行えなかった確認があります',
      meaning: 'このツール自身の不具合です。お使いの設定の問題ではなく、ほかの確認結果には影響しません。',
      action: `繰り返す場合は、レポートをこのツールの配布元に送ってください：${cli('doctor --copy')}`,
    }),
  },
  zh: {
    report: ({ details }, { cli }) => ({
      summary: `有一项检查（${details.check}）因本工具的故障而中断：${details.error}`,
      remedy: `其他结果不受影响。如需报告此故障：${cli('doctor --copy')}`,
    }),
    explain: (cli) => ({
      title: '有一项检查没能完成',
      meaning: '这是本工具自身的故障，与你的配置无关，也不影响其他检查的结果。',
      action: `如果再次出现，请把报告发给本工具的提供者：${cli('doctor --copy')}`,
    }),
  },
}));

export const crashFindings = [checkCrashed] as const;
