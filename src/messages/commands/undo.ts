import type { Catalog } from '../../model/language.ts';

const en = {
  nothing: 'There is nothing to undo.',
  heading: (command: string, time: string) => `Taking back \`${command}\` of ${time}`,
  guidedHeading: (time: string) => `Taking back the guided setup of ${time}`,
  guided: 'Guided setup',
  confirm: 'Take these changes back?',
  alreadyGone: 'None of its changes is still in place, so there is nothing to take back.',
  staysMended: (file: string) => `${file} has been rewritten since it was repaired, so the repair stays.`,
  relayStays: (files: readonly string[]) =>
    `The relay's copy of this program stays, because it is still named in ${files.join(', ')}.`,
  relayHandedOver: "The relay's copy of this program stays, because an entry that you pasted into an app may start it.",
  done: 'The change has been taken back.',
  partly: 'Everything else has been taken back. What those entries held before is in the backup.',
  earlier: (command: string) => `To take back the change before it: ${command}`,
  earlierInMenu: (item: string) => `To take back the change before it, choose "${item}" again.`,
  thenInMenu: (item: string) => `Then choose "${item}" again.`,
  quitStudioInMenu: (item: string) =>
    `Nothing was changed. Quit Studio fully, from the tray or the Dock too, then choose "${item}" again.`,
  quitStudio: 'Nothing was changed. Quit Studio fully, from the tray or the Dock too, then run:',
  newer: (file: string) =>
    `The last change was made by a newer version of this tool, and its record was left alone: ${file}\nUse that version to undo it.`,
  damaged: (file: string) =>
    `The record of the last change is damaged, and was left alone: ${file}\nIts backups are in the same folder. To undo the changes before it, move the record out of that folder.`,
  listHeading: 'Changes that can be taken back, newest first:',
  faults: { newer: 'Made by a newer version of this tool', damaged: 'Damaged record' },
  backups: (folder: string) => `Backups are in ${folder}`,
};

const ja: typeof en = {
  nothing: '元に戻せる変更はありません。',
  heading: (command, time) => `${time} の \`${command}\` による変更を元に戻します`,
  guidedHeading: (time) => `${time} に案内に沿って行った変更を元に戻します`,
  guided: '案内に沿って行った変更',
  confirm: 'この内容で元に戻しますか？',
  alreadyGone: 'そのときの変更はもう残っていないため、元に戻すものはありません。',
  staysMended: (file) => `${file} は修復後に書き換えられているため、修復した状態のままにします。`,
  relayStays: (files) =>
    `リレー用に置いたこのプログラムのコピーは、${files.join('、')} でまだ使われているため残します。`,
  relayHandedOver:
    'リレー用に置いたこのプログラムのコピーは、アプリに貼り付けた設定で使われているかもしれないため残します。',
  done: '変更を元に戻しました。',
  partly: 'それ以外は元に戻しました。残した接続設定の以前の内容は、バックアップにあります。',
  earlier: (command) => `もう一つ前の変更も元に戻すには：${command}`,
  earlierInMenu: (item) => `もう一つ前の変更も元に戻すには、もう一度「${item}」を選んでください。`,
  thenInMenu: (item) => `そのあと、もう一度「${item}」を選んでください。`,
  quitStudioInMenu: (item) =>
    `何も変更していません。Studio をタスクトレイや Dock からも完全に終了してから、もう一度「${item}」を選んでください。`,
  quitStudio:
    '何も変更していません。Studio をタスクトレイや Dock からも完全に終了してから、次のコマンドを実行してください。',
  newer: (file) =>
    `直前の変更はこのツールの新しいバージョンによるものなので、記録には手を付けていません：${file}\n元に戻すには、そのバージョンを使ってください。`,
  damaged: (file) =>
    `直前の変更の記録が壊れているため、手を付けていません：${file}\nバックアップは同じフォルダーにあります。それより前の変更を元に戻すには、この記録をフォルダーの外へ移動してください。`,
  listHeading: '元に戻せる変更（新しい順）：',
  faults: { newer: 'このツールの新しいバージョンによる変更', damaged: '壊れた記録' },
  backups: (folder) => `バックアップの場所：${folder}`,
};

const zh: typeof en = {
  nothing: '没有可以撤销的修改。',
  heading: (command, time) => `撤销 ${time} 由 \`${command}\` 做出的修改`,
  guidedHeading: (time) => `撤销 ${time} 按引导做出的修改`,
  guided: '按引导做出的修改',
  confirm: '要撤销这些修改吗？',
  alreadyGone: '那次的修改都已不存在，无需撤销。',
  staysMended: (file) => `${file} 在修复之后又被改写过，因此保持修复后的状态。`,
  relayStays: (files) => `${files.join('、')} 仍会用到本程序的中继副本，因此保留该副本。`,
  relayHandedOver: '你粘贴到应用中的配置可能仍会用到本程序的中继副本，因此保留该副本。',
  done: '修改已撤销。',
  partly: '其余修改均已撤销。这些连接配置原先的内容保存在备份中。',
  earlier: (command) => `如需继续撤销更早的一次修改：${command}`,
  earlierInMenu: (item) => `如需继续撤销更早的一次修改，请再次选择“${item}”。`,
  thenInMenu: (item) => `然后再次选择“${item}”。`,
  quitStudioInMenu: (item) => `没有做任何修改。请彻底退出 Studio（包括托盘或程序坞），然后再次选择“${item}”。`,
  quitStudio: '没有做任何修改。请彻底退出 Studio（包括托盘或程序坞），然后运行：',
  newer: (file) => `上一次修改由本工具的新版本做出，其记录未被改动：${file}\n请使用那个版本来撤销。`,
  damaged: (file) =>
    `上一次修改的记录已损坏，未被改动：${file}\n它的备份在同一个文件夹中。如需撤销更早的修改，请把这条记录移出该文件夹。`,
  listHeading: '可以撤销的修改（从新到旧）：',
  faults: { newer: '由本工具的新版本做出', damaged: '记录已损坏' },
  backups: (folder) => `备份位于 ${folder}`,
};

export const undoMessages: Catalog<typeof en> = { en, ja, zh };
