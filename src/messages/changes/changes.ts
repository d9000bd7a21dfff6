import type { Problem } from '../../changes/problem.ts';
import type { Catalog } from '../../model/language.ts';

const en = {
  actions: {
    add: (entry: string) => `Add ${entry}`,
    update: (entry: string) => `Update ${entry}`,
    remove: (entry: string) => `Remove ${entry}`,
    mend: () => 'Repair the file so that it can be read',
    copy: () => 'Put a copy here',
    discard: () => 'Delete the file',
    restore: () => 'Put the file back exactly as it was',
    delete: () => 'Delete the file, which did not exist before',
  },
  byCommand: (command: string, folder: string, client: string) =>
    `This runs \`${command}\` in ${folder}, and ${client} then reformats its file. If that cannot be done, the file is edited directly.`,
  moreMends: (count: number) => `and ${count} more`,
  confirm: 'Make these changes? Each file is backed up first.',
  writing: 'Saving the changes',
  changed: (file: string) => `Changed ${file}`,
  notChanged: (file: string) => `Not changed: ${file}`,
  backup: (file: string) => `Backup: ${file}`,
  undoHint: (command: string) => `To take this back: ${command}`,
  restart: (clients: readonly string[]) => `Restart ${clients.join(', ')} for the change to take effect.`,
  declined: 'Nothing was changed.',
  needsYes: 'Nothing was changed. To go ahead, run:',
  retry: 'Deal with the cause shown for each file that was not changed, then run:',
  retryInMenu: (item: string) => `Deal with the cause shown for each file that was not changed, then choose "${item}".`,
  problems: {
    'read-only': 'It is read-only. Allow writing to it, then try again.',
    permission: 'Your account may not write to it or to its folder. Check the permissions, then try again.',
    'disk-full': 'There is no room to save it. Free some disk space, then try again.',
    locked:
      'Another program is writing to it or keeping it open, as a virus scanner or a sync tool does. Wait a moment or close that program, then try again.',
    'journal-locked':
      'Another run of this tool is still making changes, and holds journal.lock. Let it finish, then try again.',
    io: 'The system could not save it. Check that its drive is connected, then try again.',
    'no-backup':
      'A backup could not be saved, so it was left alone. Check that there is free disk space and that your data folder can be written to.',
    unreadable: 'It cannot be read as it stands. Run the doctor command to see what is wrong with it.',
    'not-editable': 'The entry cannot be changed without disturbing the rest of the file. Change it by hand.',
    'changed-meanwhile': 'Another program changed it after the plan was made. Try again to get a new plan.',
    'not-verified':
      'It did not read back as expected: another program may be writing to it. Run the doctor command to check it.',
    'studio-running':
      'Studio may be running, and would overwrite the change. Quit it fully, from the tray or the Dock too, then try again.',
    'held-back': 'It was left alone because it depends on another change that could not be made.',
    'entry-changed': 'The entry has been changed again since, so it was left as it is now.',
  } satisfies Record<Problem, string>,
};

const ja: typeof en = {
  actions: {
    add: (entry) => `${entry} を追加します`,
    update: (entry) => `${entry} を更新します`,
    remove: (entry) => `${entry} を削除します`,
    mend: () => '読み込めるようにファイルを修復します',
    copy: () => 'ここにコピーを置きます',
    discard: () => 'ファイルを削除します',
    restore: () => 'ファイルを変更前の状態にそのまま戻します',
    delete: () => '変更前にはなかったファイルなので、削除します',
  },
  byCommand: (command, folder, client) =>
    `${folder} で \`${command}\` を実行します。このとき ${client} がファイルの書式を整え直します。実行できない場合は、ファイルを直接編集します。`,
  moreMends: (count) => `ほか ${count} か所`,
  confirm: 'この内容で変更しますか？（今の設定はバックアップします）',
  writing: '変更を保存しています',
  changed: (file) => `${file} を変更しました`,
  notChanged: (file) => `${file} は変更していません`,
  backup: (file) => `バックアップ：${file}`,
  undoHint: (command) => `元に戻すには：${command}`,
  restart: (clients) => `変更を反映するには、${clients.join('、')} を再起動してください。`,
  declined: '何も変更していません。',
  needsYes: '何も変更していません。変更するには、次のコマンドを実行してください。',
  retry: '変更できなかったファイルの原因を解消してから、次のコマンドを実行してください。',
  retryInMenu: (item) => `変更できなかったファイルの原因を解消してから、メニューで「${item}」を選んでください。`,
  problems: {
    'read-only': '読み取り専用です。書き込めるようにしてから、もう一度お試しください。',
    permission:
      'このファイルまたはフォルダーに書き込む権限がありません。アクセス権を確認してから、もう一度お試しください。',
    'disk-full': '保存する空きがありません。ディスクの空き容量を増やしてから、もう一度お試しください。',
    locked:
      'ほかのプログラム（ウイルス対策ソフトや同期ソフトなど）が書き込み中か、開いたままにしています。少し待つか、そのプログラムを終了してから、もう一度お試しください。',
    'journal-locked':
      'このツールが別の場所でも変更を行っていて、journal.lock を使用中です。そちらが終わってから、もう一度お試しください。',
    io: '保存できませんでした。ドライブが接続されているか確認してから、もう一度お試しください。',
    'no-backup':
      'バックアップを保存できなかったため、手を付けていません。ディスクの空き容量と、データフォルダーに書き込めるかを確認してください。',
    unreadable: '今のままでは読み込めません。doctor コマンドで原因を確認してください。',
    'not-editable': 'ファイルのほかの部分に触れずにこの接続設定を変更することができません。手動で変更してください。',
    'changed-meanwhile': '変更内容を決めたあとで、ほかのプログラムが書き換えました。もう一度実行してください。',
    'not-verified':
      '保存後に読み直した内容が想定と違います。ほかのプログラムが書き込み中かもしれません。doctor コマンドで確認してください。',
    'studio-running':
      'Studio が起動中の可能性があり、変更が上書きされてしまいます。タスクトレイや Dock からも完全に終了してから、もう一度お試しください。',
    'held-back': '前提となる別の変更ができなかったため、手を付けていません。',
    'entry-changed': 'この接続設定はその後さらに変更されているため、今の内容のままにしました。',
  },
};

const zh: typeof en = {
  actions: {
    add: (entry) => `添加 ${entry}`,
    update: (entry) => `更新 ${entry}`,
    remove: (entry) => `移除 ${entry}`,
    mend: () => '修复文件，使其可以读取',
    copy: () => '在此处放置一份副本',
    discard: () => '删除此文件',
    restore: () => '将文件原样恢复到修改之前',
    delete: () => '删除此文件（修改之前它并不存在）',
  },
  byCommand: (command, folder, client) =>
    `将在 ${folder} 中运行 \`${command}\`，${client} 随后会重新排版它的文件。如果无法运行，则直接编辑文件。`,
  moreMends: (count) => `另有 ${count} 处`,
  confirm: '要这样修改吗？（会先备份现在的设置）',
  writing: '正在保存修改',
  changed: (file) => `已修改 ${file}`,
  notChanged: (file) => `未修改 ${file}`,
  backup: (file) => `备份：${file}`,
  undoHint: (command) => `如需撤销：${command}`,
  restart: (clients) => `请重启 ${clients.join('、')}，使修改生效。`,
  declined: '没有做任何修改。',
  needsYes: '没有做任何修改。如要继续，请运行：',
  retry: '请先解决未修改文件的问题，然后运行：',
  retryInMenu: (item) => `请先解决未修改文件的问题，然后在菜单中选择“${item}”。`,
  problems: {
    'read-only': '文件是只读的。请允许写入后重试。',
    permission: '你的账户无权写入此文件或其所在文件夹。请检查权限后重试。',
    'disk-full': '没有足够的空间保存。请清理磁盘空间后重试。',
    locked: '另一个程序（如杀毒软件或同步工具）正在写入或占用它。请稍等片刻，或关闭该程序后重试。',
    'journal-locked': '本工具的另一次运行还在修改文件，正占用 journal.lock。请等它结束后重试。',
    io: '系统无法保存此文件。请确认所在磁盘已连接后重试。',
    'no-backup': '无法保存备份，因此没有改动它。请检查磁盘是否有剩余空间，以及数据文件夹是否可写。',
    unreadable: '文件目前无法读取。请运行 doctor 命令查看原因。',
    'not-editable': '无法在不影响文件其余内容的情况下修改这条连接配置。请手动修改。',
    'changed-meanwhile': '确定修改内容之后，另一个程序改动了它。请重新运行。',
    'not-verified': '保存后读回的内容与预期不符，可能有另一个程序正在写入。请运行 doctor 命令检查。',
    'studio-running': 'Studio 可能仍在运行，会覆盖这项修改。请彻底退出 Studio（包括托盘或程序坞）后重试。',
    'held-back': '它所依赖的另一项修改未能完成，因此没有改动。',
    'entry-changed': '这条连接配置后来又被修改过，因此保持现状。',
  },
};

export const changeMessages: Catalog<typeof en> = { en, ja, zh };
