import type { Catalog } from '../../model/language.ts';

const en = {
  heading: 'What will change:',
  thisProgram: 'This program',
  lasting: "Connect in a way that keeps working when Studio's settings change",
  placeHelper: 'Keep a small helper on this computer, which the connection needs',
  deleteOwn: 'Delete the files that it kept for itself',
  keepText: 'Save something of yours that is only in a backup',
  addSkill: "Add Studio's skill, which teaches the agent how to make a game",
  removeSkill: 'Take out the game-making skill',
  restoreSkill: 'Put the game-making skill back as it was',
  deleteFile: 'Delete the settings file that this program made',
  restore: 'Put the settings back as they were',
  adjust: 'Adjust the settings for Studio',
  saved: 'The changes are saved.',
  notSaved: (owner: string) => `${owner}: a file could not be changed.`,
  checkAgain: 'Another program may be writing to it. Check again in a moment.',
  mayBeShared: 'The file is in a project, and other people may use it too.',
  sharedFile: 'The setting to change is in a project, and other people may use it too. Change it?',
  inlineToken: (app: string) =>
    `${app} gets Studio's access token from another place, where it is out of date. Write the new one into the app's own settings?`,
  liftRule: (app: string) => `A rule in ${app} keeps your agent from using Studio's tools. Lift it for Studio?`,
  authorsEntry: (app: string) =>
    `${app} has a connection to Studio that you or another program wrote or edited. Remove it too, for good?`,
  helperStays: 'The helper stays on this computer, since an app may still need it.',
  staysMended: 'A settings file that was repaired has changed since, so the repair stays.',
};

const ja: typeof en = {
  heading: '変更する内容',
  thisProgram: 'このプログラム',
  lasting: 'Studio の設定が変わっても切れないつなぎ方にします',
  placeHelper: '接続に必要な補助プログラムを、このパソコンに置きます',
  deleteOwn: '保存していた専用のファイルを削除します',
  keepText: 'バックアップにしか残っていない、あなたが書いた内容を保存します',
  addSkill: 'ゲームの作り方をエージェントに教えるスキルを入れます',
  removeSkill: 'ゲーム制作のスキルを削除します',
  restoreSkill: 'ゲーム制作のスキルを元に戻します',
  deleteFile: 'このプログラムが作った設定ファイルを削除します',
  restore: '設定を元に戻します',
  adjust: 'Studio 用の設定を調整します',
  saved: '変更を保存しました。',
  notSaved: (owner) => `${owner}：変更できないファイルがありました。`,
  checkAgain: 'ほかのプログラムが書き込み中かもしれません。少し待ってから、もう一度確認してください。',
  mayBeShared: 'このファイルはプロジェクトの中にあり、ほかの人も使っているかもしれません。',
  sharedFile: '直す設定はプロジェクトの中にあり、ほかの人も使っているかもしれません。変更しますか？',
  inlineToken: (app) =>
    `${app} は、別の場所にある古いアクセストークンを使っています。新しいトークンを、アプリの設定に直接書き込みますか？`,
  liftRule: (app) => `${app} の設定で、Studio の機能の利用が制限されています。Studio への制限を解除しますか？`,
  authorsEntry: (app) =>
    `${app} には、あなたかほかのプログラムが書いた Studio の接続設定があります。これも完全に削除しますか？`,
  helperStays: '補助プログラムは、まだ使うアプリがあるかもしれないので残します。',
  staysMended: '修復のあとで書き換えられた設定ファイルは、そのままにします。',
};

const zh: typeof en = {
  heading: '将要做的修改：',
  thisProgram: '本程序',
  lasting: '换一种连接方式，以后 Studio 的设置变了也不会断',
  placeHelper: '在这台电脑上放一个连接要用的辅助程序',
  deleteOwn: '删除它自己保存的文件',
  keepText: '把只剩备份里才有的、你写过的内容另存一份',
  addSkill: '安装 Studio 的 Skill，教 Agent 怎么做游戏',
  removeSkill: '移除游戏制作 Skill',
  restoreSkill: '把游戏制作 Skill 恢复原样',
  deleteFile: '删除本程序创建的设置文件',
  restore: '把设置恢复原样',
  adjust: '调整与 Studio 有关的设置',
  saved: '修改已保存。',
  notSaved: (owner) => `${owner}：有文件没能修改。`,
  checkAgain: '可能有别的程序正在写入，请稍后再检查一次。',
  mayBeShared: '这个文件在项目里，别人可能也在用。',
  sharedFile: '要改的设置在项目里，别人可能也在用。要修改吗？',
  inlineToken: (app) => `${app} 用的是存在别处的旧访问令牌。要把新令牌直接写进它的设置吗？`,
  liftRule: (app) => `${app} 的设置限制了 Agent 使用 Studio 的功能。要解除对 Studio 的限制吗？`,
  authorsEntry: (app) => `${app} 里有一条你或别的程序写的 Studio 连接设置。也要永久删除吗？`,
  helperStays: '可能还有应用要用辅助程序，所以先保留。',
  staysMended: '有个设置文件在修复之后又被改过，所以保持现状。',
};

export const plainChanges: Catalog<typeof en> = { en, ja, zh };
