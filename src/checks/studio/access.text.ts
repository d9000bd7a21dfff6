import * as v from 'valibot';
import { settingsPath } from '../../messages/studio/labels.ts';
import { defineFinding } from '../define-finding.ts';

const studioAccessOff = defineFinding('studio.access-off', () => ({
  /**
   * `bridge`: some client connects through Studio's stdio server.
   * `serving`: Studio still answers, although its settings file says that agent access is off.
   */
  details: v.object({ bridge: v.optional(v.boolean()), serving: v.optional(v.boolean()) }),
  en: {
    report: ({ details: { bridge, serving } }) => ({
      summary: serving
        ? "Studio's settings file says that agent access is off, so the bridge turns agents away"
        : 'Agent access is switched off in Studio',
      remedy: `In Studio, switch ${serving ? 'off and on' : 'on'}: ${settingsPath('en', 'allowConnect')}\n${
        bridge ? "An app that uses Studio's bridge needs no restart; restart any other" : 'Then restart your agent app'
      }`,
    }),
    explain: () => ({
      title: 'Agent access is off',
      meaning: 'Studio lets no agent connect until you allow it.',
      action: `Switch on ${settingsPath('en', 'allowConnect')}, then restart the agent app.\nOne that uses the bridge needs no restart.`,
    }),
  },
  ja: {
    report: ({ details: { bridge, serving } }) => ({
      summary: serving
        ? 'Studio の設定ファイルではエージェント連携がオフになっているため、ブリッジが接続を断ります'
        : 'Studio のエージェント連携がオフになっています',
      remedy: `Studio の「${settingsPath('ja', 'allowConnect')}」を${serving ? 'オフにしてからオンに戻して' : 'オンにして'}ください\n${
        bridge
          ? 'Studio のブリッジを使うアプリは再起動しなくてもつながります。それ以外のアプリは再起動してください'
          : 'そのあと、エージェントアプリを再起動してください'
      }`,
    }),
    explain: () => ({
      title: 'エージェント連携がオフです',
      meaning: '許可するまで、Studio はどのエージェントの接続も受け付けません。',
      action: `「${settingsPath('ja', 'allowConnect')}」をオンにして、エージェントアプリを再起動してください。\nブリッジを使うアプリは、再起動しなくてかまいません。`,
    }),
  },
  zh: {
    report: ({ details: { bridge, serving } }) => ({
      summary: serving
        ? 'Studio 的设置文件里 Agent 接入是关闭的，所以桥接程序会拒绝连接'
        : 'Studio 的 Agent 接入没有开启',
      remedy: `请在 Studio 中${serving ? '关闭再开启' : '开启'}“${settingsPath('zh', 'allowConnect')}”\n${
        bridge ? '使用 Studio 桥接程序的应用无需重启，其他应用请重启' : '然后重启 Agent 应用'
      }`,
    }),
    explain: () => ({
      title: 'Agent 接入没有开启',
      meaning: '在你允许之前，Studio 不接受任何 Agent 连接。',
      action: `请开启“${settingsPath('zh', 'allowConnect')}”，然后重启 Agent 应用。\n使用桥接程序的应用不需要重启。`,
    }),
  },
}));

export const accessFindings = [studioAccessOff] as const;
