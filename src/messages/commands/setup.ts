import type { Catalog } from '../../model/language.ts';
import { DOWNLOAD_URL } from '../studio/download.ts';
import { settingsPath } from '../studio/labels.ts';

const en = {
  nameOne: (ids: readonly string[], example: string): string =>
    `Name the agent app to connect, or give --all. For example: ${example}\nThe names are: ${ids.join(', ')}`,
  notAProject: (client: string, file: string): string =>
    `From this folder, ${client}'s project file would be ${file}, its file for all folders, so nothing was changed.\nRun this in your project's folder, or leave out --scope.`,
  allOrNamed: 'Give either --all or the names of agent apps, not both.',
  noneInstalled: (example: string): string =>
    `No agent app was found on this computer, so nothing was written.\nInstall one and open it once, or name it: ${example}`,
  absent: (clients: readonly string[]): string =>
    `Not found on this computer: ${clients.join(', ')}. The entry is ready for when you install it. If you use another app, set that one up too.`,
  nonePicked: 'No agent app was picked, so nothing was changed.',
  noScope: (client: string, scope: string, scopes: readonly string[]): string =>
    `${client} has no ${scope} scope, so nothing was written.\nUse --scope ${scopes.join(' or --scope ')}.`,
  noProfile: (dir: string): string =>
    `Studio's profile is not at ${dir}, so its port and token are unknown and nothing was written.\nOpen NarraLeaf Studio, switch on ${settingsPath('en', 'allowConnect')}, and run this again.\nIf Studio is not installed, get it from ${DOWNLOAD_URL}`,
  studioNotReady: (command: string): string =>
    `Studio's own settings cannot be relied on just now, so nothing was written.\nTo see why: ${command}`,
  noToken: `Studio has not made a token yet, so nothing was written.\nIn Studio, switch on ${settingsPath('en', 'allowConnect')}, then run this again.`,
  relayUnreachable: (command: string): string =>
    `From inside WSL the relay cannot reach Studio on Windows, so nothing was changed. Studio's bridge can: ${command}`,
  withoutRelay:
    'Without the relay, an app may stop waiting for a long build, or cut a long scene short. If the agent writes such a scene back, the missing rows are deleted.',
  noExecutable: (client: string, command: string): string =>
    `${client} needs Studio's bridge, but Studio's program was not found, so its settings were left alone.\nPut the program's path in place of PATH: ${command}`,
  exposed: (file: string, command: string): string =>
    `The token was not written to ${file}, because git would pick that file up.\nAdd the file to .gitignore, or use Studio's bridge, which holds no token: ${command}`,
  linked: (file: string, command: string): string =>
    `The token was not written to ${file}, because that file also has another name (a hard link), which may be in a git repository.\nUse Studio's bridge, which holds no token: ${command}`,
  conflict: (client: string, file: string, command: string): string =>
    `${client} would merge an entry in ${file} with one in another file, and the two do not fit, so neither was changed.\nHave both connect the same way (HTTP or the bridge), or see: ${command}`,
  damaged: (file: string, cause: string, step: string): string =>
    `${file} was left alone, because it cannot be read: ${cause}\n${step}`,
  studioMissing: (path: string): string =>
    `There is no program at ${path}.\nGive --studio the path of NarraLeaf Studio itself.`,
  studioTemporary: (path: string): string =>
    `${path} is a temporary place that will be gone after a restart.\nName the AppImage file itself, or on macOS move Studio to Applications first.`,
  studioNotExecutable: (path: string): string =>
    `${path} is not marked as executable.\nAllow it to run (chmod +x), then try again.`,
  removeLocals: (folders: string): string =>
    `Claude Code has its own NarraLeaf entry for ${folders}, which would be used there instead. Remove it?`,
  localsLeft: (folders: string): string =>
    `In ${folders}, Claude Code still uses a local entry instead of this one. To remove it:`,
  alreadySetUp: 'Already set up, so nothing was changed.',
  nothingToRemove: 'There is no NarraLeaf entry at that scope, so nothing was changed.',
  goesIn: (client: string, file: string): string => `For ${client}, merge it into ${file}.`,
  holdsToken: 'It holds your access token. Do not paste it anywhere public.',
  copied: 'The entry is on the clipboard.',
  notCopied: 'There is no clipboard here, so the entry was only printed.',
  noClipboard: (command: string): string =>
    `There is no clipboard here, so nothing was copied.\nTo show the entry instead: ${command}`,
};

const ja: typeof en = {
  nameOne: (ids, example) =>
    `接続するエージェントアプリの名前か、--all を指定してください。例：${example}\n指定できる名前：${ids.join(', ')}`,
  notAProject: (client, file) =>
    `このフォルダーでは、${client} のプロジェクト用のファイルが全フォルダー共通の ${file} と同じになるため、何も変更していません。\nプロジェクトのフォルダーで実行するか、--scope を外してください。`,
  allOrNamed: '--all とアプリの名前は同時に指定できません。どちらか一方にしてください。',
  noneInstalled: (example) =>
    `このパソコンにエージェントアプリが見つからないため、何も書き込んでいません。\nインストールして一度起動するか、名前を指定してください：${example}`,
  absent: (clients) =>
    `${clients.join('、')} はこのパソコンに見つかりません。インストールすれば使えるよう、接続設定は用意してあります。別のアプリをお使いなら、そちらも設定してください。`,
  nonePicked: 'アプリが選ばれなかったため、何も変更していません。',
  noScope: (client, scope, scopes) =>
    `${client} には ${scope} スコープがないため、何も書き込んでいません。\n--scope ${scopes.join(' か --scope ')} を指定してください。`,
  noProfile: (dir) =>
    `${dir} に Studio のプロファイルがなく、ポートとトークンが分からないため、何も書き込んでいません。\nNarraLeaf Studio を起動し、「${settingsPath('ja', 'allowConnect')}」をオンにしてから、もう一度実行してください。\nStudio が未インストールの場合の入手先：${DOWNLOAD_URL}`,
  studioNotReady: (command) =>
    `Studio 自身の設定に問題があるため、何も書き込んでいません。\n原因を調べるには：${command}`,
  noToken: `Studio がまだトークンを作っていないため、何も書き込んでいません。\nStudio で「${settingsPath('ja', 'allowConnect')}」をオンにしてから、もう一度実行してください。`,
  relayUnreachable: (command) =>
    `WSL の中のリレーからは Windows 側の Studio に届かないため、設定は変更していません。Studio のブリッジなら届きます：${command}`,
  withoutRelay:
    'リレーなしでは、アプリが長いビルドの途中で待つのをやめたり、長いシーンの一部を省いたりすることがあります。そのシーンをエージェントが書き戻すと、省かれた行は削除されます。',
  noExecutable: (client, command) =>
    `${client} には Studio のブリッジが必要ですが、Studio 本体が見つからないため、設定は変更していません。\nPATH に Studio 本体の場所を入れて実行してください：${command}`,
  exposed: (file, command) =>
    `${file} は git の管理対象になるため、トークンを書き込みませんでした。\nこのファイルを .gitignore に加えるか、トークンを持たないブリッジを使ってください：${command}`,
  linked: (file, command) =>
    `${file} には別の名前（ハードリンク）があり、git のリポジトリ内にあるかもしれないため、トークンを書き込みませんでした。\nトークンを持たないブリッジを使ってください：${command}`,
  conflict: (client, file, command) =>
    `${client} は ${file} の接続設定を別のファイルの接続設定と合成しますが、両者が食い違うため、どちらも変更していません。\n両方の接続方式をそろえるか、次で確認してください：${command}`,
  damaged: (file, cause, step) => `${file} は読み込めないため、変更していません：${cause}\n${step}`,
  studioMissing: (path) =>
    `${path} にプログラムがありません。\n--studio には NarraLeaf Studio 本体の場所を指定してください。`,
  studioTemporary: (path) =>
    `${path} は一時的な場所で、再起動するとなくなります。\nAppImage ファイルそのものを指定するか、macOS では先に Studio を「アプリケーション」へ移してください。`,
  studioNotExecutable: (path) =>
    `${path} に実行権限がありません。\n実行を許可（chmod +x）してから、もう一度お試しください。`,
  removeLocals: (folders) =>
    `${folders} には Claude Code のフォルダー専用の接続設定があり、そちらが優先されます。削除しますか？`,
  localsLeft: (folders) => `${folders} では、引き続きフォルダー専用の接続設定が優先されます。削除するには：`,
  alreadySetUp: 'すでに設定されているため、何も変更していません。',
  nothingToRemove: 'このスコープに NarraLeaf の接続設定はないため、何も変更していません。',
  goesIn: (client, file) => `${client} では、${file} に書き足してください。`,
  holdsToken: 'アクセストークンが含まれています。公開される場所には貼り付けないでください。',
  copied: '接続設定をクリップボードにコピーしました。',
  notCopied: 'クリップボードが使えないため、表示だけ行いました。',
  noClipboard: (command) => `クリップボードが使えないため、コピーできませんでした。\n画面に表示するには：${command}`,
};

const zh: typeof en = {
  nameOne: (ids, example) => `请指定要连接的 Agent 应用，或使用 --all。例如：${example}\n可用的名称：${ids.join(', ')}`,
  notAProject: (client, file) =>
    `在这个文件夹中，${client} 的项目文件就是对所有文件夹生效的 ${file}，因此没有做任何修改。\n请在项目文件夹中运行，或去掉 --scope。`,
  allOrNamed: '--all 和应用名称不能同时使用，请只用其中一种。',
  noneInstalled: (example) =>
    `这台电脑上没有找到 Agent 应用，所以没有写入任何内容。\n请先安装并打开一次，或直接指定名称：${example}`,
  absent: (clients) =>
    `在这台电脑上没有找到 ${clients.join('、')}。连接配置已经备好，安装后即可使用。如果你用的是别的应用，请也为它配置。`,
  nonePicked: '没有选择任何应用，所以没有做任何修改。',
  noScope: (client, scope, scopes) =>
    `${client} 没有 ${scope} 作用域，所以没有写入任何内容。\n请使用 --scope ${scopes.join(' 或 --scope ')}。`,
  noProfile: (dir) =>
    `在 ${dir} 找不到 Studio 的用户数据文件夹，无法得知端口和令牌，所以没有写入任何内容。\n请打开 NarraLeaf Studio，开启“${settingsPath('zh', 'allowConnect')}”，然后再运行一次。\n如果还没有安装 Studio，下载地址：${DOWNLOAD_URL}`,
  studioNotReady: (command) => `Studio 自身的设置目前有问题，所以没有写入任何内容。\n查看原因：${command}`,
  noToken: `Studio 还没有生成令牌，所以没有写入任何内容。\n请在 Studio 中开启“${settingsPath('zh', 'allowConnect')}”，然后再运行一次。`,
  relayUnreachable: (command) =>
    `WSL 内部的中继连不上 Windows 上的 Studio，所以没有改动配置。Studio 的桥接程序可以连上：${command}`,
  withoutRelay:
    '没有中继时，应用可能会在较长的构建完成前停止等待，或截断长场景。如果 Agent 写回这样的场景，缺少的行会被删除。',
  noExecutable: (client, command) =>
    `${client} 需要 Studio 的桥接程序，但没有找到 Studio，所以没有改动它的配置。\n请把 PATH 换成 Studio 程序的路径后运行：${command}`,
  exposed: (file, command) =>
    `${file} 会被 git 收录，所以没有把令牌写进去。\n请把该文件加入 .gitignore，或改用不含令牌的桥接程序：${command}`,
  linked: (file, command) =>
    `${file} 还有另一个名字（硬链接），可能位于 git 仓库中，所以没有把令牌写进去。\n请改用不含令牌的桥接程序：${command}`,
  conflict: (client, file, command) =>
    `${client} 会把 ${file} 中的连接配置与另一个文件中的连接配置合并，而两者互相冲突，所以都没有改动。\n请让两处使用同一种连接方式，或查看：${command}`,
  damaged: (file, cause, step) => `${file} 无法读取，所以没有改动：${cause}\n${step}`,
  studioMissing: (path) => `${path} 处没有程序。\n请用 --studio 指定 NarraLeaf Studio 程序本身的路径。`,
  studioTemporary: (path) =>
    `${path} 是临时位置，重启后就会消失。\n请指定 AppImage 文件本身；在 macOS 上请先把 Studio 移到“应用程序”中。`,
  studioNotExecutable: (path) => `${path} 没有执行权限。\n请允许它运行（chmod +x）后重试。`,
  removeLocals: (folders) => `Claude Code 在 ${folders} 中另有一条仅限该文件夹的连接配置，会被优先使用。要删除吗？`,
  localsLeft: (folders) => `在 ${folders} 中，Claude Code 仍会优先使用仅限该文件夹的连接配置。如需删除：`,
  alreadySetUp: '已经配置好了，没有做任何修改。',
  nothingToRemove: '该作用域中没有 NarraLeaf 的连接配置，所以没有做任何修改。',
  goesIn: (client, file) => `${client}：请把它合并到 ${file} 中。`,
  holdsToken: '其中包含你的访问令牌，请不要粘贴到任何公开的地方。',
  copied: '连接配置已复制到剪贴板。',
  notCopied: '这里没有剪贴板，所以只显示了连接配置。',
  noClipboard: (command) => `这里没有剪贴板，所以没有复制。\n如需显示连接配置：${command}`,
};

export const setupMessages: Catalog<typeof en> = { en, ja, zh };
