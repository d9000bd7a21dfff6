import type { Catalog } from '../../model/language.ts';

const en = {
  cannotMend: 'This program cannot put it right by itself without risking what else is in the file.',
  whichWay: 'What would you like to do?',
  restore: (app: string) => `Go back to the backup that ${app} made`,
  open: 'Open the file and correct it myself',
  fresh: 'Set the file aside and start a fresh one',
  leave: 'Leave it for now',
  opened: 'The file is opening in a text editor.',
  noEditor: 'Open this file in a text editor:',
  correctIt: (line: number | undefined) =>
    `Correct the mistake${line ? ` near line ${line}` : ''}, and save the file. It may hold passwords, so do not send it to anyone.`,
  restoreLoses: (app: string) =>
    `Whatever changed in the settings of ${app} since that backup will be gone from the app.`,
  freshLoses: (app: string) =>
    `${app} will start again without the other settings in this file, such as its other connections. You may have to sign in again.`,
  kept: 'The damaged file is kept for good, and the menu can undo this.',
  asideAt: (file: string) => `The damaged file is kept as ${file}`,
  askRestore: 'Go back to the backup?',
  askFresh: 'Start a fresh file?',
};

const ja: typeof en = {
  cannotMend: 'ほかの内容まで壊すおそれがあるため、自動では直せません。',
  whichWay: 'どうしますか？',
  restore: (app) => `${app} が残したバックアップに戻す`,
  open: 'ファイルを開いて自分で直す',
  fresh: '今のファイルは取っておき、新しく作り直す',
  leave: '今はそのままにする',
  opened: 'ファイルをテキストエディターで開きます。',
  noEditor: '次のファイルを、テキストエディターで開いてください。',
  correctIt: (line) =>
    `${line ? `${line} 行目あたりの` : ''}誤りを直して、保存してください。パスワードなどが入っていることがあるので、このファイルは人に送らないでください。`,
  restoreLoses: (app) => `バックアップのあとで変えた ${app} の設定は、引き継がれません。`,
  freshLoses: (app) =>
    `このファイルにある ${app} のほかの設定（ほかの接続先など）は、引き継がれません。ログインし直しが必要になることもあります。`,
  kept: '壊れたファイルは消さずに取っておきます。あとでメニューから元に戻せます。',
  asideAt: (file) => `壊れたファイルの保存先：${file}`,
  askRestore: 'バックアップに戻しますか？',
  askFresh: '新しく作り直しますか？',
};

const zh: typeof en = {
  cannotMend: '自动修复可能会弄坏文件里的其他内容，所以没有动它。',
  whichWay: '你想怎么处理？',
  restore: (app) => `恢复 ${app} 自己留下的备份`,
  open: '打开文件，我自己改',
  fresh: '把旧文件收起来，重新建一个',
  leave: '暂时不管',
  opened: '正在用文本编辑器打开文件。',
  noEditor: '请用文本编辑器打开这个文件：',
  correctIt: (line) => `请改正${line ? `第 ${line} 行附近的` : ''}错误并保存。文件里可能有密码，不要发给别人。`,
  restoreLoses: (app) => `备份之后改过的 ${app} 设置不会保留。`,
  freshLoses: (app) => `这个文件里 ${app} 的其他设置（比如别的连接）不会保留，你可能还需要重新登录。`,
  kept: '损坏的文件会一直留着，之后也可以在菜单里撤销。',
  asideAt: (file) => `损坏的文件保存在：${file}`,
  askRestore: '要恢复备份吗？',
  askFresh: '要重新建一个吗？',
};

export const brokenFileMessages: Catalog<typeof en> = { en, ja, zh };
