import * as v from 'valibot';
import { OTHER_APP, type ClientId } from '../../model/client-id.ts';
import { text } from '../../model/text-kinds.ts';
import { defineFinding } from '../define-finding.ts';

const clientOtherApp = defineFinding('client.other-app', () => ({
  /** `apps` names the apps that connected to Studio. An unknown app is listed by the client name that it sent. */
  details: v.object({ apps: v.array(text('program')), lastConnected: text('time') }),
  en: {
    report: ({ details, clients }, w) => ({
      summary: `${details.apps.join(', ')} connected to Studio ${w.ago(details.lastConnected)}. Its settings were not checked`,
      remedy: isUnknown(clients) ? `To check them: ${w.cli('doctor --config FILE')}` : undefined,
    }),
    explain: (cli) => ({
      title: 'An app that this tool does not know has connected',
      meaning: "Studio's log shows that it got in. Where it keeps its settings is not known, so they were not checked.",
      action: `To check its settings file: ${cli('doctor --config FILE')}\nFor a new entry to paste: ${cli('setup other --print')}`,
    }),
  },
  ja: {
    report: ({ details, clients }, w) => ({
      summary: `${details.apps.join('、')} が Studio に接続しました（${w.ago(details.lastConnected)}）。その設定は確認していません`,
      remedy: isUnknown(clients) ? `確認するには：${w.cli('doctor --config FILE')}` : undefined,
    }),
    explain: (cli) => ({
      title: 'このツールが知らないアプリが接続しています',
      meaning: 'Studio のログに接続の記録があります。設定の保存場所が分からないため、設定は確認していません。',
      action: `設定ファイルを確認するには：${cli('doctor --config FILE')}\n貼り付け用の接続設定を表示するには：${cli('setup other --print')}`,
    }),
  },
  zh: {
    report: ({ details, clients }, w) => ({
      summary: `${details.apps.join('、')} 已连接到 Studio（${w.ago(details.lastConnected)}），未检查它的设置`,
      remedy: isUnknown(clients) ? `如需检查：${w.cli('doctor --config FILE')}` : undefined,
    }),
    explain: (cli) => ({
      title: '有一个本工具不认识的应用已连接',
      meaning: 'Studio 的日志显示它已连上。由于不知道它的设置保存在哪里，所以没有检查。',
      action: `检查它的配置文件：${cli('doctor --config FILE')}\n获取可粘贴的连接配置：${cli('setup other --print')}`,
    }),
  },
}));

export const otherAppFindings = [clientOtherApp] as const;

function isUnknown(clients: readonly ClientId[] = []): boolean {
  return clients.includes(OTHER_APP);
}
