import * as v from 'valibot';
import { en, ja, zh } from '../client-phrases.ts';
import { defineFinding } from '../define-finding.ts';

const clientCcSwitch = defineFinding('client.cc-switch', () => ({
  details: v.object({}),
  en: {
    report: (f) => ({
      summary: `CC Switch is installed. It rewrites the settings of ${en.who(f)}, and can undo a repair`,
      remedy: 'If the problem comes back, correct or delete the NarraLeaf entry in CC Switch as well',
    }),
    explain: () => ({
      title: "CC Switch may rewrite the agent app's settings",
      meaning: 'CC Switch keeps its own copy of these settings and writes it back, which can undo a repair.',
      action: 'Make the same change to the NarraLeaf entry in CC Switch.',
    }),
  },
  ja: {
    report: (f) => ({
      summary: `CC Switch がインストールされています。${ja.who(f)} の設定を上書きするため、修復が元に戻ることがあります`,
      remedy: '問題が再発したら、CC Switch 側でも NarraLeaf の接続設定を直すか削除してください',
    }),
    explain: () => ({
      title: 'CC Switch がエージェントアプリの設定を書き戻すことがあります',
      meaning: 'CC Switch は設定の控えを持っていて、それで上書きするため、修復が元に戻ることがあります。',
      action: 'CC Switch 側の NarraLeaf の接続設定も、同じように直してください。',
    }),
  },
  zh: {
    report: (f) => ({
      summary: `已安装 CC Switch。它会改写 ${zh.who(f)} 的配置，可能把修复覆盖掉`,
      remedy: '如果问题再次出现，请同时在 CC Switch 中修正或删除 NarraLeaf 的连接配置',
    }),
    explain: () => ({
      title: 'CC Switch 可能会改写 Agent 应用的配置',
      meaning: 'CC Switch 自己保存着一份配置并会写回去，修复可能因此失效。',
      action: '请在 CC Switch 中对 NarraLeaf 的连接配置做同样的修改。',
    }),
  },
}));

export const ccSwitchFindings = [clientCcSwitch] as const;
