import type { deepDetails } from '../model/findings/deep.ts';
import type { Catalog } from '../model/language.ts';
import type { Explanations } from './explanation.ts';

const en: Explanations<'check.crashed' | keyof typeof deepDetails> = (cli) => ({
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
  'bridge.answers': {
    title: "Studio's bridge works",
    meaning: 'The bridge was started as an agent would start it, and Studio answered a call through it.',
    action: 'If the agent that you have open still lacks the tools, restart it.',
  },
  'client.agrees': {
    title: 'The trial run failed too',
    meaning: 'The agent app itself could not connect with the entry in which this tool found a fault.',
    action: `Run ${cli('doctor --fix')}, then restart the agent.`,
  },
  'client.deep-skipped': {
    title: 'No trial run was made',
    meaning: 'The agent app could not be asked safely, or gave no answer. That says nothing about whether it connects.',
    action: 'Put right any problem in the report, then look at the list of MCP servers in the app itself.',
  },
  'client.deep-ok': {
    title: 'The agent app really connects',
    meaning: 'A trial run with its NarraLeaf entry reached Studio.',
    action: 'If the agent that you have open still lacks the tools, restart it.',
  },
  'client.disagrees': {
    title: 'The trial run contradicts this tool',
    meaning:
      'The agent app itself failed with an entry that this tool finds correct, or connected with one that it finds faulty.',
    action: `If the agent cannot connect, update the app. Either way, please send a report: ${cli('doctor --deep --copy')}`,
  },
});

const ja: typeof en = (cli) => ({
  'check.crashed': {
    title: '最後まで行えなかった確認があります',
    meaning: 'このツール自身の不具合です。お使いの設定の問題ではなく、ほかの確認結果には影響しません。',
    action: `繰り返す場合は、レポートをこのツールの配布元に送ってください：${cli('doctor --copy')}`,
  },
  'bridge.no-answer': {
    title: 'Studio のブリッジに応答がありません',
    meaning: 'エージェントと同じ方法でブリッジを起動しましたが、呼び出しへの返事が Studio から届きませんでした。',
    action: 'Studio を完全に終了して開き直してください。直らなければ、Studio を更新するか再インストールしてください。',
  },
  'bridge.answers': {
    title: 'Studio のブリッジは動いています',
    meaning: 'エージェントと同じ方法でブリッジを起動し、Studio から返事が届きました。',
    action: '今開いているエージェントにツールが出てこないときは、再起動してください。',
  },
  'client.agrees': {
    title: '試しの接続も失敗しました',
    meaning: 'このツールが問題を見つけた設定では、エージェントアプリ自身も接続できませんでした。',
    action: `${cli('doctor --fix')} を実行してから、エージェントを再起動してください。`,
  },
  'client.deep-skipped': {
    title: '試しの接続は行えませんでした',
    meaning:
      'エージェントアプリを安全に動かせなかったか、返事がありませんでした。接続できないという意味ではありません。',
    action: 'レポートにある問題を解決してから、アプリ側で MCP サーバーの一覧を確認してください。',
  },
  'client.deep-ok': {
    title: 'エージェントアプリは実際に接続できます',
    meaning: 'NarraLeaf の接続設定で試しに動かしたところ、Studio につながりました。',
    action: '今開いているエージェントにツールが出てこないときは、再起動してください。',
  },
  'client.disagrees': {
    title: '試しの接続の結果が、このツールの判断と食い違いました',
    meaning: 'このツールが正しいと判断した設定で接続できなかったか、問題があると判断した設定で接続できました。',
    action: `接続できない場合は、アプリを更新してください。どちらの場合も、レポートを送ってください：${cli('doctor --deep --copy')}`,
  },
});

const zh: typeof en = (cli) => ({
  'check.crashed': {
    title: '有一项检查没能完成',
    meaning: '这是本工具自身的故障，与你的配置无关，也不影响其他检查的结果。',
    action: `如果再次出现，请把报告发给本工具的提供者：${cli('doctor --copy')}`,
  },
  'bridge.no-answer': {
    title: 'Studio 的桥接程序得不到响应',
    meaning: '已按 Agent 的方式启动了桥接程序，但通过它发出的调用没有得到 Studio 的回复。',
    action: '请彻底退出 Studio 再重新打开。如果无效，请升级或重装 Studio。',
  },
  'bridge.answers': {
    title: 'Studio 的桥接程序工作正常',
    meaning: '已按 Agent 的方式启动了桥接程序，并通过它得到了 Studio 的回复。',
    action: '如果当前开着的 Agent 里仍然看不到工具，请重启它。',
  },
  'client.agrees': {
    title: '试运行也失败了',
    meaning: '用本工具发现问题的那项配置，Agent 应用自己也连不上。',
    action: `请运行 ${cli('doctor --fix')}，然后重启 Agent。`,
  },
  'client.deep-skipped': {
    title: '没能进行试运行',
    meaning: '无法安全地启动 Agent 应用，或者它没有回应。这并不表示它连不上。',
    action: '请先解决报告中的问题，再到应用里查看 MCP 服务器列表。',
  },
  'client.deep-ok': {
    title: 'Agent 应用确实能连接',
    meaning: '用它的 NarraLeaf 连接配置试运行，成功连上了 Studio。',
    action: '如果当前开着的 Agent 里仍然看不到工具，请重启它。',
  },
  'client.disagrees': {
    title: '试运行的结果与本工具的判断不一致',
    meaning: '本工具认为正确的配置却连不上，或者认为有问题的配置却连上了。',
    action: `如果连不上，请升级该应用。无论哪种情况，都请发送报告：${cli('doctor --deep --copy')}`,
  },
});

export const checkExplanations: Catalog<typeof en> = { en, ja, zh };
