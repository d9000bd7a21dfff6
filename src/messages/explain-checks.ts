import type { Catalog } from '../model/language.ts';
import type { Explanations } from './explanation.ts';

const en: Explanations<'check.crashed' | 'bridge.no-answer' | 'client.deep-ok' | 'client.disagrees'> = (cli) => ({
  'check.crashed': {
    title: 'One check could not be finished',
    meaning:
      'This tool ran into a fault of its own. That says nothing about your setup, and the other checks still hold.',
    action: `If it happens again, send the report to whoever gave you this tool: ${cli('doctor --copy')}`,
  },
  'bridge.no-answer': {
    title: "Studio's bridge gets no answer",
    meaning: 'The bridge was started as an agent would start it, but a call through it did not come back from Studio.',
    action: 'Quit Studio fully and open it again. If that does not help, update or reinstall Studio.',
  },
  'client.deep-ok': {
    title: 'The agent application really connects',
    meaning: 'A trial run with its NarraLeaf entry reached Studio.',
    action: 'If the agent that you have open still lacks the tools, restart it.',
  },
  'client.disagrees': {
    title: 'The settings look right, but the trial run failed',
    meaning: 'The agent application itself could not connect with an entry that this tool finds correct.',
    action: `Update the application. If it still fails, send a report: ${cli('doctor --deep --copy')}`,
  },
});

const ja: typeof en = (cli) => ({
  'check.crashed': {
    title: '最後まで行えなかった確認があります',
    meaning: 'このツール自身の不具合です。お使いの設定の問題ではなく、ほかの確認結果には影響しません。',
    action: `繰り返す場合は、レポートをこのツールの配布元に送ってください: ${cli('doctor --copy')}`,
  },
  'bridge.no-answer': {
    title: 'Studio のブリッジに応答がありません',
    meaning: 'エージェントと同じ方法でブリッジを起動しましたが、呼び出しへの返事が Studio から届きませんでした。',
    action: 'Studio を完全に終了して開き直してください。直らなければ、Studio を更新するか再インストールしてください。',
  },
  'client.deep-ok': {
    title: 'エージェントアプリは実際に接続できます',
    meaning: 'NarraLeaf の接続設定で試しに動かしたところ、Studio につながりました。',
    action: '今開いているエージェントにツールが出てこないときは、再起動してください。',
  },
  'client.disagrees': {
    title: '設定は正しく見えますが、試しの接続に失敗しました',
    meaning: 'このツールが正しいと判断した設定で、エージェントアプリ自身は接続できませんでした。',
    action: `アプリを更新してください。それでも失敗する場合は、レポートを送ってください: ${cli('doctor --deep --copy')}`,
  },
});

const zh: typeof en = (cli) => ({
  'check.crashed': {
    title: '有一项检查没能完成',
    meaning: '这是本工具自身的故障，与你的配置无关，也不影响其他检查的结果。',
    action: `如果再次出现，请把报告发给本工具的提供者：${cli('doctor --copy')}`,
  },
  'bridge.no-answer': {
    title: 'Studio 的桥接程序得不到应答',
    meaning: '已按 Agent 的方式启动了桥接程序，但通过它发出的调用没有得到 Studio 的回复。',
    action: '请彻底退出 Studio 再重新打开。如果无效，请升级或重装 Studio。',
  },
  'client.deep-ok': {
    title: 'Agent 应用确实能连接',
    meaning: '用它的 NarraLeaf 连接配置试运行，成功连上了 Studio。',
    action: '如果当前开着的 Agent 里仍然看不到工具，请重启它。',
  },
  'client.disagrees': {
    title: '配置看起来没错，但试运行失败了',
    meaning: '本工具认为配置正确，Agent 应用自己却连不上。',
    action: `请升级该应用。如果仍然失败，请发送报告：${cli('doctor --deep --copy')}`,
  },
});

export const checkExplanations: Catalog<typeof en> = { en, ja, zh };
