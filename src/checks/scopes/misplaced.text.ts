import * as v from 'valibot';
import { text } from '../../model/text-kinds.ts';
import { en, ja, zh } from '../client-phrases.ts';
import { commonSteps } from '../common-steps.ts';
import { defineFinding } from '../define-finding.ts';

const clientEntryMisplaced = defineFinding('client.entry-misplaced', () => ({
  details: v.object({
    problem: v.picklist(['file', 'key', 'list', 'duplicate-key']),
    key: text('key'),
    expectedKey: text('key'),
    expectedFile: text('file'),
  }),
  en: {
    report: (f, w) => ({
      summary: {
        key: `${f.file} has the entry at "${f.details.key}", but ${en.who(f)} looks only directly under "${f.details.expectedKey}"`,
        file: `The entry is in ${f.file}, where ${en.who(f)} does not look. It reads ${f.details.expectedFile}`,
        list: `"${f.details.expectedKey}" in ${f.file} is a list in [ ], but ${en.who(f)} reads only named entries in { }`,
        'duplicate-key': `${f.file} has "${f.details.expectedKey}" twice. ${en.who(f)} reads only the last, and the entry is in an earlier one`,
      }[f.details.problem],
      remedy: f.fixable
        ? en.fixAdvice(f, w)
        : f.details.problem === 'list'
          ? 'Rewrite the list as { "name": { … } } in a text editor'
          : en.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'The entry is where the agent app never looks',
      meaning: 'There is an entry for NarraLeaf, but in a file, or under a heading, that this app does not read.',
      action: commonSteps.en.repair(cli),
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: {
        key: `接続設定が ${f.file} の「${f.details.key}」にありますが、${ja.who(f)} が読むのは「${f.details.expectedKey}」の直下だけです`,
        file: `接続設定が ${f.file} にありますが、${ja.who(f)} が読むのは ${f.details.expectedFile} です`,
        list: `${f.file} の「${f.details.expectedKey}」が [ ] の一覧になっていますが、${ja.who(f)} が読めるのは { } の中に名前を付けて書いた形だけです`,
        'duplicate-key': `${f.file} に「${f.details.expectedKey}」が 2 つあります。${ja.who(f)} は最後のものしか読みませんが、接続設定はその前にあります`,
      }[f.details.problem],
      remedy: f.fixable
        ? ja.fixAdvice(f, w)
        : f.details.problem === 'list'
          ? 'テキストエディターで、一覧を { "名前": { … } } の形に書き直してください'
          : ja.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: '接続設定が、エージェントアプリの読まない場所にあります',
      meaning: 'NarraLeaf の接続設定はありますが、このアプリが読まないファイルや項目の下に書かれています。',
      action: commonSteps.ja.repair(cli),
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: {
        key: `连接配置写在了 ${f.file} 的“${f.details.key}”，但 ${zh.who(f)} 只读取“${f.details.expectedKey}”的下一级`,
        file: `连接配置写在了 ${f.file}，但 ${zh.who(f)} 读取的是 ${f.details.expectedFile}`,
        list: `${f.file} 中的“${f.details.expectedKey}”写成了 [ ] 列表，但 ${zh.who(f)} 只读取 { } 中带名称的配置`,
        'duplicate-key': `${f.file} 中有两个“${f.details.expectedKey}”。${zh.who(f)} 只读取最后一个，而连接配置在前面那个里`,
      }[f.details.problem],
      remedy: f.fixable
        ? zh.fixAdvice(f, w)
        : f.details.problem === 'list'
          ? '请用文本编辑器把列表改写成 { "名称": { … } } 的形式'
          : zh.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: '连接配置放在了 Agent 应用不会读的地方',
      meaning: 'NarraLeaf 的连接配置是有的，但所在的文件或字段这个应用不会读取。',
      action: commonSteps.zh.repair(cli),
    }),
  },
}));

export const misplacedFindings = [clientEntryMisplaced] as const;
