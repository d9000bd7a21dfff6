import * as v from 'valibot';
import { ENTRY_PROBLEMS } from '../../clients/entry.ts';
import { text } from '../../model/text-kinds.ts';
import { en, ja, zh } from '../client-phrases.ts';
import { commonSteps } from '../common-steps.ts';
import { defineEntryFault } from './define-fault.ts';

const clientEntryInvalid = defineEntryFault('client.entry-invalid', () => ({
  details: v.object({
    problem: v.picklist(ENTRY_PROBLEMS),
    key: v.optional(text('key')),
    /** The name of another server, when that server's entry is what stops the client from starting. */
    server: v.optional(text('entry')),
    /** True when the entry breaks the app's documented format, but we have not seen the app reject it. */
    unconfirmed: v.optional(v.boolean()),
  }),
  en: {
    report: (f, w) => {
      const { problem, key, server, unconfirmed } = f.details;
      const why = {
        'not-an-object': 'it is not a group of settings',
        'no-type': 'it has no "type"',
        'unknown-type': `its "type" is not one that ${en.who(f)} knows`,
        'no-address': `it has no "${key}"`,
        mixed: `"${key}" does not go with the rest of it`,
        'bad-value': `"${key}" has the wrong kind of value`,
        'stdio-only': `it is a web address, and ${en.who(f)} can only start Studio's bridge`,
        'url-as-command': 'it has a web address where a program belongs',
        'no-bridge-flag': 'it starts Studio without --mcp-stdio',
        'space-in-command': `"${key}" has a space in it`,
        'token-in-file': `${en.who(f)} does not take a token that is written in "${key}"`,
        'bad-name': `${en.who(f)} does not accept its name. Call it "narraleaf"`,
      }[problem];
      return server === undefined
        ? {
            summary: `${en.who(f)} ${unconfirmed ? 'may not be able to' : 'cannot'} use the NarraLeaf entry in ${f.file}: ${why}`,
            remedy: en.setupAdvice(f, w),
          }
        : {
            summary: `${en.who(f)} refuses all of ${f.file} because of another server's entry, "${server}": ${why}`,
            remedy: `Correct or remove "${server}" in that file, then restart ${en.who(f)}`,
          };
    },
    explain: (cli) => ({
      title: 'The agent app cannot use its entry',
      meaning:
        "The entry is not in the form that this app expects, perhaps because it was copied from another app's instructions. In some apps, a faulty entry for another server stops this one too.",
      action: commonSteps.en.repair(cli),
    }),
  },
  ja: {
    report: (f, w) => {
      const { problem, key, server, unconfirmed } = f.details;
      const why = {
        'not-an-object': '設定の形になっていません',
        'no-type': '「type」がありません',
        'unknown-type': `「type」の値に ${ja.who(f)} が対応していません`,
        'no-address': `「${key}」がありません`,
        mixed: `「${key}」はほかの項目と一緒に使えません`,
        'bad-value': `「${key}」の値の種類が違います`,
        'stdio-only': `URL で書かれていますが、${ja.who(f)} は Studio のブリッジ経由でしか接続できません`,
        'url-as-command': 'プログラムを書く場所に URL が入っています',
        'no-bridge-flag': '--mcp-stdio を付けずに Studio を起動しています',
        'space-in-command': `「${key}」にスペースが入っています`,
        'token-in-file': `${ja.who(f)} は「${key}」に直接書かれたトークンを受け付けません`,
        'bad-name': `この名前は ${ja.who(f)} では使えません。「narraleaf」にしてください`,
      }[problem];
      return server === undefined
        ? {
            summary: `${f.file} の NarraLeaf の接続設定を ${ja.who(f)} が${unconfirmed ? '使えない可能性があります' : '使えません'}。${why}`,
            remedy: ja.setupAdvice(f, w),
          }
        : {
            summary: `別のサーバー「${server}」の接続設定が原因で、${ja.who(f)} は ${f.file} 全体を読み込めません。${why}`,
            remedy: `そのファイルの「${server}」を直すか削除して、${ja.who(f)} を再起動してください`,
          };
    },
    explain: (cli) => ({
      title: 'エージェントアプリが接続設定を使えません',
      meaning:
        '接続設定がこのアプリの書き方になっていません。別のアプリ向けの手順から写した可能性があります。アプリによっては、別のサーバーの接続設定の誤りが原因のこともあります。',
      action: commonSteps.ja.repair(cli),
    }),
  },
  zh: {
    report: (f, w) => {
      const { problem, key, server, unconfirmed } = f.details;
      const why = {
        'not-an-object': '它不是一组设置',
        'no-type': '缺少“type”',
        'unknown-type': `${zh.who(f)} 不认识其中“type”的值`,
        'no-address': `缺少“${key}”`,
        mixed: `“${key}”不能和其他项一起使用`,
        'bad-value': `“${key}”的值类型不对`,
        'stdio-only': `它写的是网址，而 ${zh.who(f)} 只能通过 Studio 的桥接程序连接`,
        'url-as-command': '本该写程序的地方写成了网址',
        'no-bridge-flag': '启动 Studio 时没有带 --mcp-stdio',
        'space-in-command': `“${key}”中有空格`,
        'token-in-file': `${zh.who(f)} 不接受直接写在“${key}”中的令牌`,
        'bad-name': `${zh.who(f)} 不接受这个名称，请改为“narraleaf”`,
      }[problem];
      return server === undefined
        ? {
            summary: `${zh.who(f)} ${unconfirmed ? '可能' : ''}无法使用 ${f.file} 中的 NarraLeaf 连接配置：${why}`,
            remedy: zh.setupAdvice(f, w),
          }
        : {
            summary: `另一个服务器“${server}”的连接配置有误，导致 ${zh.who(f)} 拒绝读取整个 ${f.file}：${why}`,
            remedy: `请修正或删除该文件中的“${server}”，然后重启 ${zh.who(f)}`,
          };
    },
    explain: (cli) => ({
      title: 'Agent 应用无法使用这条连接配置',
      meaning:
        '连接配置的写法不符合这个应用的要求，可能是照着别的应用的说明写的。在有些应用中，另一个服务器的连接配置有误也会连累这一条。',
      action: commonSteps.zh.repair(cli),
    }),
  },
}));

export const invalidFindings = [clientEntryInvalid] as const;
