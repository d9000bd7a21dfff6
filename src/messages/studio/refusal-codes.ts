import type { Catalog } from '../../model/language.ts';
import type { RefusalCode } from '../../model/of-studio/refusal.ts';
import type { Explanations } from '../explanation.ts';
import { labels, settingsPath } from './labels.ts';

// Explains each code with which Studio refuses a tool call. Each `title` is exactly what Studio's Agent log shows.
const en: Explanations<RefusalCode> = (cli) => ({
  writes_disabled: {
    title: 'Changes not allowed',
    meaning: 'The agent tried to change a project, but you have allowed it only to read.',
    action: `If the agent should edit, switch on ${settingsPath('en', 'allowWrites')}, then tell it to go on.`,
  },
  paused: {
    title: 'Paused',
    meaning: 'The agent is paused in this project. It can still read, but it cannot change anything.',
    action: `When you are ready, choose "${labels.en.resumeAgent}" in the project's status bar, then tell the agent to go on.`,
  },
  frozen: {
    title: 'Project frozen',
    meaning:
      'The project takes no changes for now: you are viewing a past version, you froze it, a merge is unfinished, Studio is in recovery mode, or another window has taken it over.',
    action: `Once you end that state in Studio, the agent can try again. The row in the ${labels.en.agentLog} says which state it is.`,
  },
  live_session: {
    title: 'Live session running',
    meaning: "The project is in a Team live session, where an agent's changes would collide with other people's.",
    action: 'Leave the live session, or have the agent only read until it is over.',
  },
  stale_revision: {
    title: 'Changed since read',
    meaning: 'The page or scene was edited after the agent read it, so Studio protected the newer text.',
    action: 'The agent reads it again and makes its change on top of yours.',
  },
  check_failed: {
    title: 'Check failed',
    meaning: "What the agent wrote did not pass Studio's check. Your project was left as it was.",
    action:
      'The agent normally corrects this itself. If it keeps failing, ask it to show you the errors and to work in smaller steps.',
  },
  not_found: {
    title: 'Not found',
    meaning: 'The agent named a scene, page, element, asset or character that the project does not have.',
    action:
      'The agent normally looks up the right name itself. If it keeps missing, give it the exact name, and check that it is in the right project.',
  },
  path_not_allowed: {
    title: 'Folder not allowed',
    meaning:
      "The agent wanted files from outside the project and the folders you allowed. Either Studio's question still waits for you, or you declined it, or that folder is never opened to agents.",
    action: `Answer "${labels.en.folderPrompt}" over the project's window, or add the folder under ${settingsPath('en', 'importFolders')}.\nTo see which case it is: ${cli('folder PATH')}`,
  },
  untrusted: {
    title: 'Project not trusted',
    meaning:
      'You have not trusted this project. The agent may read it, but not play, test or build it. Newer versions of Studio also refuse edits and outside folders.',
    action: `If you trust where the project came from, click "${labels.en.notTrusted}" in its status bar and trust it.`,
  },
  no_workspace: {
    title: 'No open project',
    meaning: 'Studio did not know which project was meant: it is not open, or several are and the agent named none.',
    action: "Open the project in Studio, or tell the agent the project's folder.",
  },
  invalid_args: {
    title: 'Invalid arguments',
    meaning: 'The agent called a tool with values that the tool does not take.',
    action: 'The agent corrects its call and tries again.',
  },
  unknown_tool: {
    title: 'Unknown tool',
    meaning: 'The agent asked for a tool that Studio does not offer at the moment.',
    action: `The agent fetches the list of tools again. If it is a plugin's tool that you expected, see why it is missing: ${cli('tools NAME')}`,
  },
  unavailable: {
    title: 'Unavailable',
    meaning:
      "The request was valid, but could not be done just then: no game was running, the item is still in use, the window did not answer in time, or a plugin's tools are switched off.",
    action: `Open the ${labels.en.agentLog} in Studio and read that row's message. It says what was missing.`,
  },
  internal: {
    title: 'Internal error',
    meaning: 'Something went wrong inside Studio. Neither you nor the agent caused it.',
    action:
      "If it happens again, look for an error in Studio's Console and report it at https://github.com/NarraLeaf/NarraLeaf-Studio/issues",
  },
});

const ja: typeof en = (cli) => ({
  writes_disabled: {
    title: '変更は許可されていない',
    meaning: 'エージェントがプロジェクトを変更しようとしましたが、許可されているのは読み取りだけです。',
    action: `編集を任せる場合は「${settingsPath('ja', 'allowWrites')}」をオンにして、エージェントに続けるよう伝えてください。`,
  },
  paused: {
    title: '一時停止中',
    meaning: 'このプロジェクトではエージェントが一時停止されています。読み取りはできますが、変更はできません。',
    action: `準備ができたら、プロジェクトのステータスバーで「${labels.ja.resumeAgent}」を選び、エージェントに続けるよう伝えてください。`,
  },
  frozen: {
    title: 'プロジェクトは凍結中',
    meaning:
      'プロジェクトは今、変更を受け付けていません。過去のバージョンを見ている、手動で凍結した、マージが途中、リカバリーモード、別のウィンドウが引き継いだ、のいずれかです。',
    action: `Studio でその状態を解除すると、エージェントがやり直せます。どの状態かは「${labels.ja.agentLog}」の行に書かれています。`,
  },
  live_session: {
    title: 'ライブセッション中',
    meaning:
      'プロジェクトは Team のライブセッション中です。エージェントが変更すると、ほかの人の編集とぶつかってしまいます。',
    action: 'ライブセッションから退出するか、終わるまではエージェントに読み取りだけを頼んでください。',
  },
  stale_revision: {
    title: '読み取り後に変更あり',
    meaning: 'エージェントが読んだあとでページやシーンが編集されたため、Studio が新しい内容を守りました。',
    action: 'エージェントが読み直して、新しい内容の上に変更を加えます。',
  },
  check_failed: {
    title: 'チェック不合格',
    meaning: 'エージェントの書いた内容が Studio のチェックを通りませんでした。プロジェクトは元のままです。',
    action:
      'ふつうはエージェントが自分で直します。何度も続くときは、エラーの内容を見せてもらい、少しずつ進めるよう頼んでください。',
  },
  not_found: {
    title: '見つからない',
    meaning: 'エージェントが指定したシーン、ページ、要素、アセット、キャラクターがプロジェクトにありません。',
    action:
      'ふつうはエージェントが正しい名前を調べ直します。何度も続くときは、正確な名前を伝え、作業中のプロジェクトが合っているか確かめてください。',
  },
  path_not_allowed: {
    title: '許可されていないフォルダー',
    meaning:
      'エージェントが、プロジェクトと許可済みフォルダーの外にあるファイルを読もうとしました。Studio の確認にまだ答えていないか、拒否したか、エージェントには開放されないフォルダーです。',
    action: `プロジェクトのウィンドウに出ている「${labels.ja.folderPrompt}」に答えるか、「${settingsPath('ja', 'importFolders')}」にフォルダーを追加してください。\nどれに当たるかを調べるには：${cli('folder PATH')}`,
  },
  untrusted: {
    title: '信頼されていないプロジェクト',
    meaning:
      'このプロジェクトはまだ信頼されていません。エージェントは読み取りだけができ、テストプレイ、テスト、ビルドはできません。新しい Studio では、編集と外部フォルダーの利用も拒否されます。',
    action: `入手元が確かなプロジェクトであれば、ステータスバーの「${labels.ja.notTrusted}」をクリックして信頼してください。`,
  },
  no_workspace: {
    title: '開いているプロジェクトがない',
    meaning:
      'どのプロジェクトへの操作か、Studio に分かりませんでした。プロジェクトが開かれていないか、複数開いているのに指定がありません。',
    action: 'Studio でプロジェクトを開くか、エージェントにプロジェクトのフォルダーを伝えてください。',
  },
  invalid_args: {
    title: '引数が無効',
    meaning: 'エージェントが、ツールの受け付けない値を渡しました。',
    action: 'エージェントが値を直して、もう一度試します。',
  },
  unknown_tool: {
    title: '不明なツール',
    meaning: 'エージェントが、今の Studio にはないツールを使おうとしました。',
    action: `エージェントがツールの一覧を取得し直します。あるはずのプラグインのツールなら、見つからない理由を調べられます：${cli('tools NAME')}`,
  },
  unavailable: {
    title: '実行できない',
    meaning:
      '依頼の内容は正しいものの、そのときは実行できませんでした。ゲームが動いていない、対象がまだ使われている、ウィンドウの応答が遅れた、プラグインのツールがオフ、などが原因です。',
    action: `Studio の「${labels.ja.agentLog}」を開き、その行のメッセージを読んでください。何が足りなかったかが分かります。`,
  },
  internal: {
    title: '内部エラー',
    meaning: 'Studio の内部で問題が起きました。あなたやエージェントの操作が原因ではありません。',
    action:
      'また起きるようなら、Studio のコンソールでエラーを確かめて、次の場所に報告してください：https://github.com/NarraLeaf/NarraLeaf-Studio/issues',
  },
});

const zh: typeof en = (cli) => ({
  writes_disabled: {
    title: '未允许修改',
    meaning: 'Agent 想修改项目，但你目前只允许它读取。',
    action: `如果要让 Agent 编辑，请开启“${settingsPath('zh', 'allowWrites')}”，再让它继续。`,
  },
  paused: {
    title: '已暂停',
    meaning: 'Agent 在这个项目中处于暂停状态，可以读取，但不能修改。',
    action: `准备好后，在项目的状态栏中选择“${labels.zh.resumeAgent}”，再让 Agent 继续。`,
  },
  frozen: {
    title: '项目已冻结',
    meaning:
      '项目现在不能修改：可能是你正在看历史版本、手动冻结了项目、合并还没做完、Studio 在恢复模式中，或者另一个窗口接管了它。',
    action: `在 Studio 中解除该状态后，Agent 就可以重试。具体是哪一种，见“${labels.zh.agentLog}”中的那一行。`,
  },
  live_session: {
    title: '实时会话进行中',
    meaning: '项目正处于 Team 实时会话中，Agent 的修改会和其他人的编辑冲突。',
    action: '请离开实时会话，或者在会话结束前只让 Agent 读取。',
  },
  stale_revision: {
    title: '内容已变更',
    meaning: '页面或场景在 Agent 读取后又被编辑过，Studio 因此保护了较新的内容。',
    action: 'Agent 会再读一遍，然后在新内容上修改。',
  },
  check_failed: {
    title: '检查未通过',
    meaning: 'Agent 写的内容没有通过 Studio 的检查，项目保持原样。',
    action: 'Agent 通常会自己改正。如果一直失败，请让它把错误给你看，并分成小步来做。',
  },
  not_found: {
    title: '未找到',
    meaning: '项目里没有 Agent 所说的场景、页面、元素、资产或角色。',
    action: 'Agent 通常会自己查到正确的名称。如果一直找不到，请告诉它准确的名称，并确认它操作的项目没错。',
  },
  path_not_allowed: {
    title: '文件夹未授权',
    meaning:
      'Agent 需要的文件不在项目和已允许的文件夹里。可能是 Studio 的询问还在等你回答、你拒绝了，或者该文件夹从不向 Agent 开放。',
    action: `请回答项目窗口上的“${labels.zh.folderPrompt}”，或把文件夹添加到“${settingsPath('zh', 'importFolders')}”。\n查看属于哪种情况：${cli('folder PATH')}`,
  },
  untrusted: {
    title: '项目未受信任',
    meaning:
      '你还没有信任这个项目。Agent 可以读取，但不能试玩、测试或构建；较新的 Studio 还会拒绝编辑和使用外部文件夹。',
    action: `如果项目来源可靠，请点击它状态栏中的“${labels.zh.notTrusted}”并选择信任。`,
  },
  no_workspace: {
    title: '没有打开的项目',
    meaning: 'Studio 不知道要操作哪个项目：项目没有打开，或者打开了好几个而 Agent 没有指定。',
    action: '请在 Studio 中打开项目，或把项目所在的文件夹告诉 Agent。',
  },
  invalid_args: {
    title: '参数无效',
    meaning: 'Agent 调用工具时，传入了工具不接受的值。',
    action: 'Agent 会改正后再试一次。',
  },
  unknown_tool: {
    title: '未知工具',
    meaning: 'Agent 想用的工具，Studio 目前没有提供。',
    action: `Agent 会再取一次工具列表。如果这是本该有的插件工具，可以查看缺少的原因：${cli('tools NAME')}`,
  },
  unavailable: {
    title: '无法执行',
    meaning: '请求没有错，只是当时做不到：比如游戏没在运行、对象仍被使用、窗口响应超时，或插件工具已关闭。',
    action: `请在 Studio 中打开“${labels.zh.agentLog}”，那一行的消息会说明缺了什么。`,
  },
  internal: {
    title: '内部错误',
    meaning: 'Studio 自己出了故障，不是你或 Agent 造成的。',
    action:
      '如果再次发生，请在 Studio 的控制台中找到错误，并反馈到 https://github.com/NarraLeaf/NarraLeaf-Studio/issues',
  },
});

export const codeExplanations: Catalog<typeof en> = { en, ja, zh };
