import type { Catalog } from '../../model/language.ts';

const en = {
  alone: (command: string): string =>
    `This app's entry is added by hand, so it cannot be set up together with others. Run it alone: ${command}`,
  noFile: (flag: string, command: string): string =>
    `This app has no settings file that is known here, so ${flag} cannot be used with it. Make that change inside the app.\nTo get its entry: ${command}`,
  holdsToken: (command: string): string =>
    `The HTTP entry holds your access token, so it is given only when you ask for it.\nAdd --print to show it, or copy it: ${command}`,
  noBridge: (command: string): string =>
    `Studio's program was not found, so there is no entry for its bridge, which holds no token.\nTo get one, put the program's path in place of PATH: ${command}`,
  noRelay: 'The relay cannot reach Studio from here. Use --transport stdio.',
  linkCopied: 'The link is on the clipboard.',
};

const ja: typeof en = {
  alone: (command) =>
    `このアプリの接続設定は手動で追加するため、ほかのアプリと一緒には設定できません。単独で実行してください：${command}`,
  noFile: (flag, command) =>
    `このアプリの設定ファイルは分からないため、${flag} は使えません。アプリの中で変更してください。\n接続設定を受け取るには：${command}`,
  holdsToken: (command) =>
    `HTTP の接続設定にはアクセストークンが含まれるため、指定があったときにだけお渡しします。\n表示するには --print を付けてください。コピーするには：${command}`,
  noBridge: (command) =>
    `Studio 本体が見つからないため、トークンを含まないブリッジの接続設定は作れませんでした。\n作るには、PATH に Studio 本体の場所を入れてください：${command}`,
  noRelay: 'ここからはリレーで Studio に接続できません。--transport stdio を使ってください。',
  linkCopied: 'リンクをクリップボードにコピーしました。',
};

const zh: typeof en = {
  alone: (command) => `这个应用的连接配置需要手动添加，不能和其他应用一起设置。请单独运行：${command}`,
  noFile: (flag, command) =>
    `这个应用没有已知的配置文件，因此不能使用 ${flag}。请在应用里修改。\n获取连接配置：${command}`,
  holdsToken: (command) =>
    `HTTP 连接配置含有访问令牌，只在你明确要求时才会给出。\n加上 --print 可以显示它；要复制请运行：${command}`,
  noBridge: (command) =>
    `没有找到 Studio 程序，因此无法生成不含令牌的桥接程序连接配置。\n如需生成，请把 PATH 换成 Studio 程序的路径：${command}`,
  noRelay: '从这里无法通过中继连接 Studio。请使用 --transport stdio。',
  linkCopied: '链接已复制到剪贴板。',
};

export const byHandMessages: Catalog<typeof en> = { en, ja, zh };
