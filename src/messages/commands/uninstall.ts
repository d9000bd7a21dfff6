import type { Catalog } from '../../model/language.ts';
import { settingsPath } from '../studio/labels.ts';

const listed = (files: readonly string[]): string => files.map((file) => `  ${file}`).join('\n');

const en = {
  warning:
    'This cannot be undone. It takes out the connections to Studio that this program set up, and deletes the backups too. Studio and your projects are not touched.',
  confirm: 'Remove all of this for good?',
  journal: 'Delete the record of changes and its backups, which hold tokens',
  relay: "Delete the relay's copy of this program",
  done: 'What this program set up has been removed. An entry that you pasted into the screen of an app is yours to take out. You can now delete this program itself.',
  nothing: 'There is nothing to remove.',
  askAuthors: (file: string) =>
    `The connection to Studio in ${file} was written or edited by you or by another program. Remove it too, for good?`,
  mayBeShared: (file: string) => `${file} belongs to a project and may be shared with other people.`,
  cannotSave: (file: string) =>
    `Nothing was changed: something that you wrote is only in a backup, and it cannot be saved as ${file}\nMove whatever is in its way, then try again.`,
  authorsStays: (file: string) =>
    `The connection to Studio in ${file} stays, because it was written or edited by you or by another program.`,
  otherServer: (name: string, file: string) => `"${name}" in ${file} stays, because it does not lead to Studio.`,
  saved: (file: string, copy: string) => `What you once wrote in ${file} was only in a backup. It is kept as ${copy}`,
  journalStays:
    'The record of changes and its backups stay until then, so that this command can finish when you run it again.',
  unreadRecords: (files: readonly string[]) =>
    `These records of earlier changes are damaged or from a newer version, so what they set up may still be there:\n${listed(files)}\nUse the newer version, or move them and the backups beside them out of that folder.`,
  ruleStays: (file: string) =>
    `The rule that allows Studio's tools stays in ${file}: permission rules change only on a yes typed in a terminal. It holds no token, and you can take it out by hand.`,
  remain: (files: readonly string[]) =>
    `A connection to Studio, or its token, is left in:\n${listed(files)}\nTake it out by hand. Until then, a token that is left can be made useless in Studio: ${settingsPath('en', 'regenerateToken')}`,
};

const ja: typeof en = {
  warning:
    'この操作は元に戻せません。このプログラムが設定した Studio への接続を外し、バックアップも削除します。Studio 本体とプロジェクトには触れません。',
  confirm: '以上をすべて削除しますか？ 元には戻せません。',
  journal: '変更の記録とバックアップを削除します（トークンが入っています）',
  relay: 'リレー用に置いたこのプログラムのコピーを削除します',
  done: 'このプログラムが設定したものを削除しました。アプリの画面に貼り付けた設定は、ご自分で削除してください。このプログラム本体は、そのまま削除してかまいません。',
  nothing: '削除するものはありません。',
  askAuthors: (file) =>
    `${file} にある Studio への接続設定は、ご自身かほかのプログラムが書いた、または編集したものです。これも削除しますか？ 元には戻せません。`,
  mayBeShared: (file) => `${file} はプロジェクトのファイルで、ほかの人と共有されているかもしれません。`,
  cannotSave: (file) =>
    `何も変更していません。ご自身で書かれた内容がバックアップにしか残っておらず、次の場所に保存できません：${file}\nその場所にあるものを移動してから、もう一度実行してください。`,
  authorsStays: (file) =>
    `${file} にある Studio への接続設定は、ご自身かほかのプログラムが書いた、または編集したものなので残します。`,
  otherServer: (name, file) => `${file} の「${name}」は、Studio への接続ではないため残します。`,
  saved: (file, copy) =>
    `以前 ${file} に書かれていた内容は、バックアップにしか残っていないため、次の場所に保存します：${copy}`,
  journalStays: 'それまでは、変更の記録とバックアップを残します。もう一度実行すると、残りを削除できます。',
  unreadRecords: (files) =>
    `次の変更の記録は、壊れているか新しいバージョンのものなので、そのときの設定が残っているかもしれません：\n${listed(files)}\n新しいバージョンを使うか、記録とその隣のバックアップをフォルダーの外へ移動してください。`,
  ruleStays: (file) =>
    `Studio のツールを許可する設定は ${file} に残ります。許可の設定は、ターミナルで「はい」と答えたときだけ変更します。トークンは入っていません。不要なら手動で削除してください。`,
  remain: (files) =>
    `次のファイルには、Studio への接続設定かトークンが残ります：\n${listed(files)}\n手動で削除してください。トークンが残っている場合は、Studio で先に無効にできます：${settingsPath('ja', 'regenerateToken')}`,
};

const zh: typeof en = {
  warning: '此操作无法撤销。它会移除本程序设置的 Studio 连接，并删除备份。Studio 本身和你的项目不受影响。',
  confirm: '要永久删除以上全部内容吗？',
  journal: '删除修改记录和备份（其中含有令牌）',
  relay: '删除供中继使用的本程序副本',
  done: '已移除本程序设置的内容。你自己粘贴到应用界面中的配置，请自行删除。现在可以直接删除本程序。',
  nothing: '没有需要移除的内容。',
  askAuthors: (file) => `${file} 中的 Studio 连接配置是你或其他程序写入或修改过的。也要永久删除它吗？`,
  mayBeShared: (file) => `${file} 属于某个项目，可能与他人共享。`,
  cannotSave: (file) =>
    `没有做任何修改：你写的内容只存在于备份里，但无法另存为 ${file}\n请移走占用该位置的内容，然后重试。`,
  authorsStays: (file) => `${file} 中的 Studio 连接配置是你或其他程序写入或修改过的，因此予以保留。`,
  otherServer: (name, file) => `${file} 中的“${name}”连接的不是 Studio，因此予以保留。`,
  saved: (file, copy) => `你以前写在 ${file} 中的内容只存在于备份里，因此另存为：${copy}`,
  journalStays: '在此之前会保留修改记录和备份，以便再次运行本命令时完成移除。',
  unreadRecords: (files) =>
    `以下修改记录已损坏或来自更新的版本，当时设置的内容可能仍然存在：\n${listed(files)}\n请使用新版本，或把这些记录和旁边的备份移出该文件夹。`,
  ruleStays: (file) =>
    `允许 Studio 工具的规则仍保留在 ${file} 中：权限规则只有在终端里确认后才会修改。其中不含令牌，不需要时可以手动删除。`,
  remain: (files) =>
    `以下文件中仍留有 Studio 的连接配置或令牌：\n${listed(files)}\n请手动删除。如果留有令牌，可以先在 Studio 中让它失效：${settingsPath('zh', 'regenerateToken')}`,
};

export const uninstallMessages: Catalog<typeof en> = { en, ja, zh };
