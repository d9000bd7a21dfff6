import type { Catalog } from '../../model/language.ts';

type Names = readonly string[];

const en = {
  welcome:
    'This checks the link between NarraLeaf Studio and your AI agent. Nothing is changed unless you agree, and the menu at the end can undo a change.',
  repair: 'Put this right now? You will see each change before it is made.',
  guide: 'Go through this together, step by step?',
  connect: 'Connect an agent app to Studio now?',
  skill: (apps: Names) => `Give ${apps.join(', ')} Studio's skill, which teaches the agent how to make a game?`,
  sayThis: (apps: Names) => `Now start ${apps.join(' or ')} (quit it first if it is open), and say to your agent:`,
  firstSentence: 'Check the status of NarraLeaf Studio, then help me turn my story into a visual novel.',
  waitingForCall: 'Waiting for your agent to call Studio',
  heardFrom: (app: string) => `Studio has heard from ${app}.`,
  butRefused: (reason: string) => `Studio refused that call: ${reason}`,
  ready: 'Your agent can make your game.',
  notYetSeen: (apps: Names) =>
    `The settings are in place, but Studio has not heard from ${apps.join(' or ')} with them yet.`,
  readOnly: 'Your agent can read your projects, but cannot make your game until you allow changes in Studio.',
  inTheWay: 'Before your agent can work on your game:',
  whatNext: 'What next?',
  menu: {
    check: 'Check again',
    test: 'Test for real, by starting your agent apps',
    paste: 'Paste an error to have it explained',
    refusals: 'See what Studio refused recently',
    connect: 'Connect another app',
    undo: 'Undo the last change',
    copy: 'Copy the report for support',
    remove: 'Remove everything that this program set up',
    quit: 'Quit',
  },
  toRepair: (item: string) => `To check and repair without typing a command, choose "${item}".`,
  pasteHere: 'Paste the error, or describe the trouble, and press Enter. Enter alone goes back.',
  whichApp: 'Which app?',
  otherApp: 'An app that is not listed',
  back: '(Go back)',
  notFound: (app: string) => `${app} (not found on this computer)`,
  close: 'Press any key to close.',
};

const ja: typeof en = {
  welcome:
    'NarraLeaf Studio と AI エージェントの接続を確認します。断りなく設定を変更することはなく、変更はあとのメニューで元に戻せます。',
  repair: 'いま直しますか？ 変更する前に内容を表示します。',
  guide: '手順をひとつずつご案内しましょうか？',
  connect: 'エージェントアプリを Studio に接続しますか？',
  skill: (apps) => `ゲームの作り方をエージェントに教える Studio のスキルを、${apps.join('、')} に入れますか？`,
  sayThis: (apps) =>
    `${apps.join(' か ')} を起動して（起動中なら一度終了してから）、エージェントにこう話しかけてください：`,
  firstSentence: 'NarraLeaf Studio の状態を確認して、私の物語をノベルゲームにするのを手伝って。',
  waitingForCall: 'エージェントが Studio を呼び出すのを待っています',
  heardFrom: (app) => `${app} からの呼び出しが Studio に届きました。`,
  butRefused: (reason) => `ただし、Studio はその呼び出しを断りました：${reason}`,
  ready: 'エージェントがあなたのゲームを作れるようになりました。',
  notYetSeen: (apps) =>
    `設定は済んでいます。この設定での ${apps.join('、')} からの呼び出しは、まだ Studio に届いていません。`,
  readOnly: 'エージェントはプロジェクトを読めますが、Studio で変更を許可するまでゲームは作れません。',
  inTheWay: 'エージェントにゲームを作ってもらう前に、次の対応が必要です：',
  whatNext: '次はどうしますか？',
  menu: {
    check: 'もう一度確認する',
    test: '実際にエージェントアプリを起動して試す',
    paste: 'エラーを貼り付けて意味を調べる',
    refusals: 'Studio が最近断った操作を見る',
    connect: '別のアプリを接続する',
    undo: '直前の変更を元に戻す',
    copy: 'サポート用のレポートをコピーする',
    remove: 'このプログラムが設定したものをすべて削除する',
    quit: '終了する',
  },
  toRepair: (item) => `メニューの「${item}」を選ぶと、コマンドを入力せずに確認と修復ができます。`,
  pasteHere: 'エラーを貼り付けるか、困っていることを入力して Enter を押してください。Enter だけ押すと戻ります。',
  whichApp: 'どのアプリを接続しますか？',
  otherApp: '一覧にないアプリ',
  back: '（戻る）',
  notFound: (app) => `${app}（このパソコンには見つかりません）`,
  close: '何かキーを押すと終了します。',
};

const zh: typeof en = {
  welcome:
    '现在检查 NarraLeaf Studio 与 AI Agent 之间的连接。未经你同意，不会修改任何内容；修改也可以在之后的菜单中撤销。',
  repair: '现在修复吗？每项修改都会先显示给你看。',
  guide: '要一步一步带你完成吗？',
  connect: '现在把 Agent 应用连接到 Studio 吗？',
  skill: (apps) => `要为 ${apps.join('、')} 安装 Studio 的 Skill 吗？它会教 Agent 如何制作游戏。`,
  sayThis: (apps) => `现在请启动 ${apps.join(' 或 ')}（如果已经打开，请先退出），然后对 Agent 说：`,
  firstSentence: '请查看 NarraLeaf Studio 的状态，然后帮我把我的故事做成视觉小说。',
  waitingForCall: '正在等待 Agent 调用 Studio',
  heardFrom: (app) => `Studio 已收到 ${app} 的调用。`,
  butRefused: (reason) => `但 Studio 拒绝了这次调用：${reason}`,
  ready: '你的 Agent 可以开始制作你的游戏了。',
  notYetSeen: (apps) => `设置已经完成，但 Studio 还没有收到 ${apps.join('、')} 使用此设置发出的调用。`,
  readOnly: 'Agent 可以读取项目，但要等你在 Studio 中允许修改后才能制作游戏。',
  inTheWay: '让 Agent 制作游戏之前，还需要处理：',
  whatNext: '接下来做什么？',
  menu: {
    check: '再检查一次',
    test: '实际启动 Agent 应用测试',
    paste: '粘贴错误信息，查看解释',
    refusals: '查看 Studio 最近拒绝的操作',
    connect: '连接另一个应用',
    undo: '撤销上一次修改',
    copy: '复制用于求助的报告',
    remove: '移除本程序设置的所有内容',
    quit: '退出',
  },
  toRepair: (item) => `在菜单中选择“${item}”，无需输入命令即可检查和修复。`,
  pasteHere: '请粘贴错误信息或描述遇到的问题，然后按 Enter。直接按 Enter 可返回。',
  whichApp: '要连接哪个应用？',
  otherApp: '列表中没有的应用',
  back: '（返回）',
  notFound: (app) => `${app}（这台电脑上未找到）`,
  close: '按任意键关闭。',
};

export const guidedMessages: Catalog<typeof en> = { en, ja, zh };
