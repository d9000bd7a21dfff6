import * as v from 'valibot';
import { DETECTABLE_APPS } from '../../clients/by-hand/index.ts';
import { OTHER_APP } from '../../model/client-id.ts';
import type { Language } from '../../model/language.ts';
import { text } from '../../model/text-kinds.ts';
import { en, ja, zh } from '../client-phrases.ts';
import { defineFinding, type MaskedFinding } from '../define-finding.ts';

const RESTART = { en: 'Restart that app', ja: 'そのアプリを再起動してください', zh: '请重启该应用' };

const clientNotConnected = defineFinding('client.not-connected', () => ({
  details: v.object({
    installed: v.boolean(),
    /** Whether Studio's token or its port (`moved`) changed after the app last connected. */
    change: v.optional(v.picklist(['token-replaced', 'moved'])),
    since: v.optional(text('time')),
    /** The names that unrecognised apps gave when they connected to Studio. */
    apps: v.optional(v.array(text('program'))),
  }),
  en: {
    report: (f, w) => {
      const { installed, change, since, apps } = f.details;
      const who = apps?.join(', ') ?? en.who(f);
      return since
        ? {
            summary: `${who} has not connected since Studio's ${change === 'moved' ? 'port' : 'token'} changed ${w.ago(since)}`,
            remedy: `${reconnectStep(f, 'en')}\nIf it fails, delete "narraleaf" in the app and add it again: ${w.cli(copyEntryArguments(f))}`,
          }
        : {
            summary: `${who} ${installed ? 'is installed' : 'seems not to be installed'}, and Studio's log does not show it connecting`,
            remedy: `To connect: ${w.cli(copyEntryArguments(f))}`,
          };
    },
    explain: (cli) => ({
      title: 'An app whose settings cannot be read has not reached Studio',
      meaning:
        "Apps such as Cherry Studio and Qoder IDE keep their servers where this tool cannot look. Studio's log shows no connection from the app, or none since Studio's token or port changed.",
      action: `Run ${cli('setup cherry-studio --copy')}, with your app's name, and follow the steps that it shows.`,
    }),
  },
  ja: {
    report: (f, w) => {
      const { installed, change, since, apps } = f.details;
      const who = apps?.join('、') ?? ja.who(f);
      return since
        ? {
            summary: `Studio の${change === 'moved' ? 'ポート' : 'トークン'}が変わってから（${w.ago(since)}）、${who} は接続していません`,
            remedy: `${reconnectStep(f, 'ja')}\n接続できない場合は、アプリから「narraleaf」を削除して追加し直してください：${w.cli(copyEntryArguments(f))}`,
          }
        : {
            summary: `${who} は${installed ? 'インストールされていますが' : 'インストールされていないようで'}、Studio のログに接続の記録がありません`,
            remedy: `接続するには：${w.cli(copyEntryArguments(f))}`,
          };
    },
    explain: (cli) => ({
      title: '設定を確認できないアプリが、Studio に接続していません',
      meaning:
        'Cherry Studio や Qoder IDE などは、このツールが読めない場所に接続設定を保存します。Studio のログには、そのアプリの接続の記録がないか、トークンやポートが変わってからの記録がありません。',
      action: `アプリの名前を指定して ${cli('setup cherry-studio --copy')} のように実行し、表示される手順に従ってください。`,
    }),
  },
  zh: {
    report: (f, w) => {
      const { installed, change, since, apps } = f.details;
      const who = apps?.join('、') ?? zh.who(f);
      return since
        ? {
            summary: `Studio 更换${change === 'moved' ? '端口' : '令牌'}后（${w.ago(since)}），${who} 还没有连接过`,
            remedy: `${reconnectStep(f, 'zh')}\n如果连不上，请在应用中删除“narraleaf”后重新添加：${w.cli(copyEntryArguments(f))}`,
          }
        : {
            summary: `${who} ${installed ? '已安装，但 ' : '似乎还没有安装，'}Studio 的日志中没有它的连接记录`,
            remedy: `如需连接：${w.cli(copyEntryArguments(f))}`,
          };
    },
    explain: (cli) => ({
      title: '一个无法检查设置的应用还没有连上 Studio',
      meaning:
        'Cherry Studio、Qoder IDE 等应用把连接配置保存在本工具读不到的地方。Studio 的日志中没有它的连接记录，或者更换令牌、端口之后没有。',
      action: `请运行 ${cli('setup cherry-studio --copy')}（换成你的应用名称），并按显示的步骤操作。`,
    }),
  },
}));

export const notConnectedFindings = [clientNotConnected] as const;

function reconnectStep({ clients = [] }: MaskedFinding<unknown>, language: Language): string {
  return (DETECTABLE_APPS.find(({ id }) => clients.includes(id))?.reconnect ?? RESTART)[language];
}

function copyEntryArguments({ clients = [] }: MaskedFinding<unknown>): string {
  return `setup ${clients[0] ?? OTHER_APP} --copy`;
}
