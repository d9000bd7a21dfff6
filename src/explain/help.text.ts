import type { Explanations } from '../messages/explanation.ts';
import { labels, settingsPath } from '../messages/studio/labels.ts';
import type { Catalog } from '../model/language.ts';
import type { HelpTopic } from './topic.ts';

const en: Explanations<HelpTopic> = (cli) => ({
  'help.bridge': {
    title: 'What the bridge is',
    meaning:
      "The bridge is Studio's own program, started by your agent app with no window. It finds Studio's port and token by itself, and opens Studio when the agent needs it.",
    action: `If your agent works, leave things as they are. To connect an app through the bridge: ${cli('setup --transport stdio')}`,
  },
  'help.relay': {
    title: 'What the relay is',
    meaning:
      'The relay is a copy of this program that your agent app starts, and that passes each call on to Studio. It keeps a long build from being cut off (studio_wait), hands a long scene over in parts (studio_more), and needs no change when the port or token does.',
    action: `If your agent works, leave things as they are. To connect an app through the relay: ${cli('setup --transport relay')}`,
  },
  'help.command-not-found': {
    title: 'The terminal cannot start this program by that name',
    meaning:
      'Nothing is wrong with Studio or your agent app. The name "narraleaf" works only after an install through npm, and PowerShell may block it even then.',
    action: `Type it as you did just now: ${cli('doctor')}\nIn PowerShell, after an install through npm, type narraleaf.cmd in place of narraleaf.\nIf you have the zip file, you can also double-click the program in the unpacked folder.`,
  },
  'help.unsigned': {
    title: 'Windows or macOS warns before it opens a program',
    meaning:
      'The program carries no certificate that names its maker, and this one has none. Go past the warning only if you trust whoever gave you the file.',
    action:
      'On Windows, click "More info", then "Run anyway". If the message names Smart App Control, leave that protection on and install through npm instead.\nOn a Mac, open System Settings > Privacy & Security, and click "Open Anyway".',
  },
  'help.asks-every-time': {
    title: 'The agent app asks for permission at every call',
    meaning: `The question comes from the agent app, not from Studio, and a game takes a hundred calls or more. Once you approve Studio's tools for good, "${labels.en.allowWrites}" in Studio still decides whether the agent may change anything.`,
    action:
      'When the app asks, choose the answer that always allows NarraLeaf\'s tools.\nIn Claude Code, type /permissions and allow mcp__narraleaf. In Codex, add default_tools_approval_mode = "approve" to the narraleaf entry.',
  },
  'help.agent-deleted': {
    title: 'The agent deleted a scene, or part of one',
    meaning:
      'Deleting or rewriting a scene is one step of undo in Studio. A rewrite removes every row that the agent leaves out, which can happen when its app shows it only part of a long scene.',
    action: `Keep Studio open, stop the agent, and use Undo in Studio until the text is back. This program's own undo restores only settings.\nTo stop further changes, switch off ${settingsPath('en', 'allowWrites')}.\nTo see whether your app cuts long scenes: ${cli('doctor')}`,
  },
  'help.conversation-too-long': {
    title: 'The conversation is too long for the model',
    meaning:
      "Many agent apps send the descriptions of all of Studio's tools with every message. For a small model, or beside other servers, that alone can fill a new conversation.",
    action: `Start a new conversation. If it happens at once again, switch off the app's other MCP servers, or choose a model that takes more text.\nThe relay can also list fewer tools: add "--max-tools" and "20" to the end of its arguments in the narraleaf entry.`,
  },
});

const ja: typeof en = (cli) => ({
  'help.bridge': {
    title: 'ブリッジとは',
    meaning:
      'ブリッジは、エージェントアプリがウィンドウなしで起動する Studio 自身のプログラムです。Studio のポートとトークンを自分で見つけ、エージェントが必要とするときには Studio を開きます。',
    action: `エージェントが動いているなら、そのままで構いません。ブリッジで接続するには：${cli('setup --transport stdio')}`,
  },
  'help.relay': {
    title: 'リレーとは',
    meaning:
      'リレーは、エージェントアプリが起動するこのプログラムのコピーで、呼び出しを Studio に取り次ぎます。長いビルドが打ち切られるのを防ぎ（studio_wait）、長いシーンを分けて渡します（studio_more）。ポートやトークンが変わっても、設定し直す必要はありません。',
    action: `エージェントが動いているなら、そのままで構いません。リレーで接続するには：${cli('setup --transport relay')}`,
  },
  'help.command-not-found': {
    title: 'その名前では、ターミナルからこのプログラムを起動できません',
    meaning:
      'Studio やエージェントアプリの問題ではありません。「narraleaf」という名前が使えるのは npm でインストールした場合だけで、その場合も PowerShell に止められることがあります。',
    action: `今と同じ書き方で入力してください：${cli('doctor')}\nnpm でインストールして PowerShell を使う場合は、narraleaf の代わりに narraleaf.cmd と入力します。\nzip ファイルをお持ちなら、展開したフォルダーのプログラムをダブルクリックしても使えます。`,
  },
  'help.unsigned': {
    title: 'プログラムを開く前に Windows や macOS が警告を出します',
    meaning:
      '作者を示す証明書が付いていないプログラムに出る警告で、このプログラムにも証明書はありません。ファイルの入手先を信頼できる場合にだけ、先へ進んでください。',
    action:
      'Windows では「詳細情報」、続いて「実行」をクリックします。スマート アプリ コントロールと表示された場合は、その保護をオンのままにして、npm でインストールしてください。\nMac では「システム設定」>「プライバシーとセキュリティ」を開き、「このまま開く」をクリックします。',
  },
  'help.asks-every-time': {
    title: 'エージェントアプリが呼び出しのたびに許可を求めます',
    meaning: `確認を出しているのは Studio ではなくエージェントアプリで、ゲーム 1 本には 100 回以上の呼び出しが必要です。Studio のツールを常に許可しても、変更できるかどうかは Studio の「${labels.ja.allowWrites}」で決まります。`,
    action:
      'アプリに尋ねられたら、NarraLeaf のツールを常に許可する選択肢を選んでください。\nClaude Code では /permissions と入力して mcp__narraleaf を許可します。Codex では narraleaf の接続設定に default_tools_approval_mode = "approve" を加えます。',
  },
  'help.agent-deleted': {
    title: 'エージェントがシーンやその一部を削除しました',
    meaning:
      'シーンの削除や書き換えは、Studio で 1 回ずつ元に戻せます。書き換えでは、エージェントが書かなかった行がすべて消えます。アプリが長いシーンの一部しかエージェントに見せないと、これが起こりえます。',
    action: `Studio を閉じずにエージェントを止め、文章が戻るまで Studio で「元に戻す」を使ってください。このプログラムの undo で戻せるのは設定だけです。\nこれ以上変更させないには、${settingsPath('ja', 'allowWrites')} をオフにします。\nアプリが長いシーンを切り詰めるかどうかを調べるには：${cli('doctor')}`,
  },
  'help.conversation-too-long': {
    title: '会話が長すぎて、モデルに収まりません',
    meaning:
      '多くのエージェントアプリは、メッセージのたびに Studio の全ツールの説明を送ります。小さなモデルや、ほかのサーバーと併用している場合は、それだけで新しい会話がいっぱいになることがあります。',
    action:
      '新しい会話を始めてください。すぐに同じことが起きる場合は、アプリのほかの MCP サーバーをオフにするか、より長い文章を扱えるモデルを選びます。\nリレーでツールの数を減らすこともできます。narraleaf の接続設定で、引数の最後に "--max-tools" と "20" を加えてください。',
  },
});

const zh: typeof en = (cli) => ({
  'help.bridge': {
    title: '什么是桥接程序',
    meaning:
      '桥接程序就是 Studio 自己的程序，由 Agent 应用在后台启动，不显示窗口。它会自行找到 Studio 的端口和令牌，并在 Agent 需要时打开 Studio。',
    action: `如果 Agent 能正常工作，保持现状即可。要通过桥接程序连接：${cli('setup --transport stdio')}`,
  },
  'help.relay': {
    title: '什么是中继',
    meaning:
      '中继是本程序的一个副本，由 Agent 应用启动，把每次调用转交给 Studio。它能避免耗时的构建被中断（studio_wait），把长场景分段交给 Agent（studio_more），端口或令牌变了也不用重新配置。',
    action: `如果 Agent 能正常工作，保持现状即可。要通过中继连接：${cli('setup --transport relay')}`,
  },
  'help.command-not-found': {
    title: '终端无法用这个名字启动本程序',
    meaning:
      '这不是 Studio 或 Agent 应用的问题。只有通过 npm 安装后才能使用“narraleaf”这个名字，而且即便如此，PowerShell 也可能阻止它。',
    action: `请按刚才的写法输入：${cli('doctor')}\n如果是通过 npm 安装并使用 PowerShell，请把 narraleaf 换成 narraleaf.cmd。\n如果你拿到的是 zip 文件，也可以双击解压后文件夹里的程序。`,
  },
  'help.unsigned': {
    title: 'Windows 或 macOS 在打开程序前发出警告',
    meaning: '程序没有证明作者身份的证书时就会出现这个警告，本程序也没有证书。只有在信任文件来源时才继续。',
    action:
      '在 Windows 上，点击“更多信息”，再点击“仍要运行”。如果提示中提到“智能应用控制”，请保持这项保护开启，改用 npm 安装。\n在 Mac 上，打开“系统设置”>“隐私与安全性”，点击“仍要打开”。',
  },
  'help.asks-every-time': {
    title: 'Agent 应用每次调用都要求批准',
    meaning: `询问来自 Agent 应用，而不是 Studio，而做一个游戏需要上百次调用。始终允许 Studio 的工具之后，Agent 能否修改内容仍由 Studio 中的“${labels.zh.allowWrites}”决定。`,
    action:
      '应用询问时，请选择始终允许 NarraLeaf 的工具。\n在 Claude Code 中，输入 /permissions 并允许 mcp__narraleaf。在 Codex 中，给 narraleaf 的连接配置加上 default_tools_approval_mode = "approve"。',
  },
  'help.agent-deleted': {
    title: 'Agent 删除了场景或其中一部分',
    meaning:
      '删除或改写场景在 Studio 中都可以一步撤销。改写时，Agent 没写上的行都会被删除；如果应用只把长场景的一部分交给 Agent，就可能出现这种情况。',
    action: `不要关闭 Studio，先停止 Agent，然后在 Studio 中撤销，直到文字恢复。本程序的 undo 只能恢复配置。\n要阻止继续修改，请关闭 ${settingsPath('zh', 'allowWrites')}。\n要查看应用是否会截断长场景：${cli('doctor')}`,
  },
  'help.conversation-too-long': {
    title: '对话太长，模型装不下',
    meaning:
      '许多 Agent 应用会随每条消息发送 Studio 全部工具的说明。如果模型较小，或者同时用着别的服务器，光是这些就可能占满一个新对话。',
    action:
      '请新建一个对话。如果马上又出现，请关闭应用里的其他 MCP 服务器，或换用能处理更长文本的模型。\n也可以让中继少列一些工具：在 narraleaf 的连接配置中，把 "--max-tools" 和 "20" 加到参数末尾。',
  },
});

export const helpExplanations: Catalog<typeof en> = { en, ja, zh };
