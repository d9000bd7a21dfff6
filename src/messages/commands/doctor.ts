import type { Catalog } from '../../model/language.ts';

const en = {
  checking: 'Checking Studio and your agent apps',
  found: 'To repair:',
  agentRepairs: 'This command makes the repairs, with a backup, and checks again.',
  checkedAgain: 'Checked again:',
  yourTurn: 'This step is yours:',
  waiting: 'Waiting for you',
  seen: 'Done.',
  pickClients: 'Which agent apps should be connected to Studio?',
  quitFirst: (client: string): string =>
    `${client} is still running, and would write its old settings back. Choose Quit from its icon in the tray or menu bar; closing the window is not enough.`,
  skippedRunning: (client: string): string =>
    `Skipped ${client}: it is running, and would write its old settings back. Quit it from its icon in the tray or menu bar, then run this again.`,
  askQuit: (client: string): string =>
    `It cannot be seen from here whether ${client} is running. If it is, it will write its old settings back. Have you quit it, from the tray or menu bar too?`,
  cannotSeeQuit: (client: string): string =>
    `${client}'s settings were left alone: it cannot be seen from here whether it is running, and it would write its old settings back. Quit it, then run this yourself in a terminal, without --yes or --json, and answer the question.`,
  fixUndone: (file: string): string =>
    `Skipped ${file}: another app reads the same entry, and what repairs it for one app breaks it for the other. If this file is a link, replace the link with a copy, then run this again.`,
  notEditable: (file: string): string =>
    `Skipped ${file}: the NarraLeaf entry cannot be changed there without touching the rest.`,
  asking: (clients: readonly string[]): string => `Trying a connection from ${clients.join(', ')}`,
  fileMissing: (file: string): string =>
    `There is no file at ${file}. Give --config the path of the app's MCP settings file.`,
  waitingForStudio: 'Waiting for Studio to answer',
};

const ja: typeof en = {
  checking: 'Studio とエージェントアプリを確認しています',
  found: '修復する項目：',
  agentRepairs: 'このコマンドで、バックアップを取ってから修復し、もう一度確認します。',
  checkedAgain: 'もう一度確認しました：',
  yourTurn: 'ここはご自身での操作が必要です：',
  waiting: '操作を待っています',
  seen: '確認できました。',
  pickClients: 'どのエージェントアプリを Studio に接続しますか？',
  quitFirst: (client) =>
    `設定を変える前に、${client} を終了してください。起動したままだと、設定が元に戻ってしまいます。ウィンドウを閉じるだけでなく、タスクトレイかメニューバーのアイコンから終了します。`,
  skippedRunning: (client) =>
    `${client} は起動中で、古い設定で上書きされてしまうため、変更しませんでした。タスクトレイかメニューバーのアイコンから終了して、もう一度実行してください。`,
  askQuit: (client) =>
    `${client} が起動中かどうか、ここからは確認できません。起動中だと古い設定で上書きされてしまいます。タスクトレイやメニューバーからも終了しましたか？`,
  cannotSeeQuit: (client) =>
    `${client} が起動中かどうか確認できず、古い設定で上書きされるおそれがあるため、設定を変更しませんでした。${client} を終了してから、ご自分のターミナルで --yes と --json を付けずに実行し、質問に答えてください。`,
  fixUndone: (file) =>
    `${file} は変更しませんでした。同じ接続設定を別のアプリも読んでいて、一方に合わせて直すともう一方で使えなくなります。このファイルがリンクなら、コピーに置き換えてからもう一度実行してください。`,
  notEditable: (file) =>
    `${file} は、ほかの部分に触れずに NarraLeaf の接続設定だけを直せないため、変更しませんでした。`,
  asking: (clients) => `${clients.join('、')} から接続を試しています`,
  fileMissing: (file) =>
    `${file} にファイルがありません。--config には、アプリの MCP 設定ファイルの場所を指定してください。`,
  waitingForStudio: 'Studio の応答を待っています',
};

const zh: typeof en = {
  checking: '正在检查 Studio 和 Agent 应用',
  found: '需要修复：',
  agentRepairs: '这条命令会先备份再修复，然后重新检查。',
  checkedAgain: '已重新检查：',
  yourTurn: '这一步需要你亲自操作：',
  waiting: '正在等你操作',
  seen: '已完成。',
  pickClients: '要把哪些 Agent 应用连接到 Studio？',
  quitFirst: (client) =>
    `修改设置之前，请先退出 ${client}，否则它会把设置改回去。只关闭窗口不够，要从托盘或菜单栏的图标退出。`,
  skippedRunning: (client) =>
    `已跳过 ${client}：它正在运行，会把旧配置写回去。请从托盘或菜单栏的图标退出后再运行一次。`,
  askQuit: (client) =>
    `这里无法确认 ${client} 是否在运行。如果在运行，它会把旧配置写回去。你已经退出它（包括托盘或菜单栏）了吗？`,
  cannotSeeQuit: (client) =>
    `无法确认 ${client} 是否在运行，而它会把旧配置写回去，所以没有修改它的配置。请退出它，然后自己在终端中运行（不加 --yes 和 --json），并回答提问。`,
  fixUndone: (file) =>
    `已跳过 ${file}：另一个应用也在读取这条连接配置，为一个应用修好就会让另一个无法使用。如果这个文件是链接，请把它换成副本，然后重新运行。`,
  notEditable: (file) => `已跳过 ${file}：无法只修改其中的 NarraLeaf 连接配置而不动其他内容。`,
  asking: (clients) => `正在用 ${clients.join('、')} 尝试连接`,
  fileMissing: (file) => `${file} 处没有文件。请用 --config 指定该应用的 MCP 配置文件的路径。`,
  waitingForStudio: '正在等待 Studio 响应',
};

export const doctorMessages: Catalog<typeof en> = { en, ja, zh };
