import * as v from 'valibot';
import { en, ja, zh } from '../client-phrases.ts';
import { defineFinding } from '../define-finding.ts';
import { limitRemedy, noRelayDetail } from './limit-remedy.ts';

const clientResultLimit = defineFinding('client.result-limit', () => ({
  details: v.object({
    /** The smallest tool result that the client is known to truncate, measured in `unit`. */
    size: v.number(),
    unit: v.picklist(['characters', 'bytes', 'lines']),
    /** Whether the client discards the end of a long tool result, or saves it in a file. */
    rest: v.picklist(['lost', 'in-file']),
    noRelay: noRelayDetail,
  }),
  en: {
    report: (f, w) => ({
      summary: `${en.who(f)} can cut a scene that is over ${f.details.size} ${f.details.unit}${f.details.rest === 'lost' ? '' : ', and leave the rest in a file'}. If the agent writes back only what it saw, the other rows are deleted`,
      remedy: limitRemedy('en', f, w),
    }),
    explain: (cli) => ({
      title: 'The agent app shows the agent only part of a long scene',
      meaning:
        'Studio sends a scene whole, and most agent apps cut a long result. When the agent writes the scene back, Studio deletes every row that is left out. Undo in Studio brings those rows back.',
      action: `Run ${cli('doctor --fix')}, then restart the agent app. The relay then hands a long scene over in parts.`,
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: `${ja.who(f)} は、${f.details.size} ${{ characters: '文字', bytes: 'バイト', lines: '行' }[f.details.unit]}を超えるシーンの一部を省${f.details.rest === 'lost' ? 'く' : 'き、残りをファイルに回す'}ことがあります。エージェントが見えた部分だけを書き戻すと、ほかの行は削除されます`,
      remedy: limitRemedy('ja', f, w),
    }),
    explain: (cli) => ({
      title: '長いシーンの一部しかエージェントに渡されません',
      meaning:
        'Studio はシーンを丸ごと送りますが、多くのエージェントアプリは長い結果の一部を省きます。エージェントがそのシーンを書き戻すと、含まれていない行は削除されます。削除された行は、Studio で元に戻せます。',
      action: `${cli('doctor --fix')} を実行してから、エージェントアプリを再起動してください。長いシーンは、リレーが分割して渡すようになります。`,
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: `${zh.who(f)} 可能会截断超过 ${f.details.size} ${{ characters: '个字符', bytes: '字节', lines: '行' }[f.details.unit]}的场景${f.details.rest === 'lost' ? '' : '，把其余部分存入文件'}。如果 Agent 只写回它看到的部分，其他行就会被删除`,
      remedy: limitRemedy('zh', f, w),
    }),
    explain: (cli) => ({
      title: 'Agent 应用只把长场景的一部分交给 Agent',
      meaning:
        'Studio 会发送完整的场景，但多数 Agent 应用会截断过长的结果。Agent 写回场景时，Studio 会删除其中没有的行。在 Studio 中撤销即可找回这些行。',
      action: `请运行 ${cli('doctor --fix')}，然后重启 Agent 应用。之后中继会把长场景分段交给 Agent。`,
    }),
  },
}));

export const resultLimitFindings = [clientResultLimit] as const;
