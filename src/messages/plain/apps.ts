import type { Catalog } from '../../model/language.ts';
import { settingsPath, skillButton } from '../studio/labels.ts';
import type { PlainWords } from './studio.ts';

// oxlint-disable-next-line typescript/explicit-function-return-type -- the list of topics is inferred from these keys
const en = (app: string) =>
  ({
    fine: [`The settings of ${app} are right.`],
    passed: [`${app} passed the test.`],
    untested: [`${app} could not be tested from here.`],
    unchecked: [`${app} has settings for Studio, but they cannot be checked from here.`],
    visited: [`${app} has connected to Studio.`],
    noApp: [
      'No agent app was found on this computer.',
      'Install one, such as Claude Desktop or Claude Code, and open it once.',
    ],
    unconnected: [`${app} is not connected to Studio yet.`],
    stale: [`Studio's settings have changed, and ${app} still has the old ones.`],
    mistaken: [`There is a mistake in the settings that connect ${app} to Studio.`],
    helperFails: [
      `The program that connects ${app} to Studio does not start.`,
      'If your security software has blocked Studio or narraleaf, allow it there.',
    ],
    helperOld: [`${app} connects to Studio through an old program.`],
    shadowed: [`In some folders, ${app} uses another connection to Studio, which does not work.`],
    someFolders: [`${app} can use Studio only in some folders.`],
    switchedOff: [`NarraLeaf is switched off in ${app}.`, `Switch on "narraleaf" in the MCP settings of ${app}.`],
    forbidden: [`A rule on this computer keeps ${app} from using Studio.`, 'Ask whoever manages the computer.'],
    unapproved: [
      `${app} is waiting for your permission to use Studio.`,
      `Open ${app} in the folder where you work, and answer its question about the folder or "narraleaf".`,
    ],
    gaveUp: [`${app} was turned away by Studio a moment ago, and has stopped trying.`],
    damaged: [`A settings file of ${app} is damaged, and cannot be read.`],
    badSetting: [`One of the settings of ${app} keeps it from working.`],
    oldApp: [`${app} is too old for this connection.`, `Update ${app}.`],
    isolated: [
      `${app} is set to run apart from the rest of this computer, where it may not reach Studio.`,
      `Switch off WSL or the sandbox in the settings of ${app}, and restart it.`,
    ],
    exposed: [
      "Studio's access token is in a file that other people may get.",
      `Make a new one in Studio, and then check again:\n${settingsPath('en', 'regenerateToken')}`,
    ],
    proxy: [`A proxy can get between ${app} and Studio.`],
    impatient: [`${app} may give up on a long job, such as a build, before it is done.`],
    cutsScenes: [`${app} may read only part of a long scene, and lose the rest when it saves.`],
    fewTools: [`${app} can take only some of Studio's tools.`],
    hasty: [`${app} may give its first answer before Studio's tools are ready.`, 'If so, send your message again.'],
    toolsBlocked: [
      `A rule in ${app} keeps your agent from using Studio's tools.`,
      `If you did not mean that, allow "narraleaf" in the permissions of ${app}.`,
    ],
    noSkill: [
      'Studio has a skill that teaches your agent how to make a game. It is optional.',
      skillButton('en', 'installSkill'),
    ],
    oldSkill: [
      `The game-making skill in ${app} differs from Studio's.`,
      `Unless you edited it, install it again in Studio:\n${skillButton('en', 'installSkill')}`,
    ],
  }) satisfies Record<string, PlainWords>;

export type AppTopic = keyof ReturnType<typeof en>;

type AppWords = (app: string) => Record<AppTopic, PlainWords>;

const ja: AppWords = (app) => ({
  fine: [`${app} の設定に問題はありません。`],
  passed: [`${app} の接続テストに成功しました。`],
  untested: [`${app} は、ここからはテストできませんでした。`],
  unchecked: [`${app} に Studio 用の設定はありますが、正しいかどうかはここでは確認できません。`],
  visited: [`${app} は Studio に接続したことがあります。`],
  noApp: [
    'このパソコンにエージェントアプリが見つかりません。',
    'Claude Desktop や Claude Code などをインストールして、一度起動してください。',
  ],
  unconnected: [`${app} は、まだ Studio につながっていません。`],
  stale: [`Studio 側の設定が変わりましたが、${app} の設定が古いままです。`],
  mistaken: [`${app} を Studio につなぐ設定に、誤りがあります。`],
  helperFails: [
    `${app} と Studio をつなぐプログラムが起動しません。`,
    'セキュリティソフトが Studio や narraleaf をブロックしていたら、許可してください。',
  ],
  helperOld: [`${app} と Studio をつなぐプログラムが古くなっています。`],
  shadowed: [`一部のフォルダーでは、${app} が別の設定を使うため、Studio につながりません。`],
  someFolders: [`${app} から Studio を使えるのが、一部のフォルダーだけになっています。`],
  switchedOff: [
    `${app} で NarraLeaf がオフになっています。`,
    `${app} の MCP の設定で、「narraleaf」をオンにしてください。`,
  ],
  forbidden: [
    `このパソコンでは、${app} から Studio を使うことが禁止されています。`,
    'パソコンの管理者に相談してください。',
  ],
  unapproved: [
    `${app} で Studio を使うには、あなたの許可が必要です。`,
    `作業用のフォルダーで ${app} を開き、フォルダーや「narraleaf」についての確認に答えてください。`,
  ],
  gaveUp: [`${app} は、少し前に Studio に断られたため、接続をやめています。`],
  damaged: [`${app} の設定ファイルが壊れていて、読み込めません。`],
  badSetting: [`${app} の設定に、動作を妨げている項目があります。`],
  oldApp: [`${app} が古いため、今の設定ではつながりません。`, `${app} をアップデートしてください。`],
  isolated: [
    `${app} が隔離された環境で動く設定になっていて、Studio につながらないおそれがあります。`,
    `${app} の設定で WSL やサンドボックスをオフにして、起動し直してください。`,
  ],
  exposed: [
    'Studio のアクセストークンが、ほかの人の手に渡りうるファイルに入っています。',
    `Studio でトークンを作り直してから、もう一度確認してください。\n${settingsPath('ja', 'regenerateToken')}`,
  ],
  proxy: [`プロキシが、${app} と Studio の通信を妨げるおそれがあります。`],
  impatient: [`${app} は、ビルドなどの長い作業を途中で打ち切ってしまうことがあります。`],
  cutsScenes: [`${app} は長いシーンを途中までしか読めず、保存のときに残りが消えるおそれがあります。`],
  fewTools: [`今のままでは、${app} は Studio の機能の一部しか使えません。`],
  hasty: [
    `${app} は、Studio につながる前に最初の返事をしてしまうことがあります。`,
    'そのときは、同じメッセージをもう一度送ってください。',
  ],
  toolsBlocked: [
    `${app} の設定で、Studio の機能の利用が制限されています。`,
    `心当たりがなければ、${app} の権限の設定で「narraleaf」を許可してください。`,
  ],
  noSkill: [
    'ゲームの作り方をエージェントに教えるスキルを、Studio から追加できます。',
    skillButton('ja', 'installSkill'),
  ],
  oldSkill: [
    `${app} のゲーム制作スキルは、今の Studio のものと内容が違います。`,
    `ご自分で書き換えたのでなければ、Studio で入れ直してください。\n${skillButton('ja', 'installSkill')}`,
  ],
});

const zh: AppWords = (app) => ({
  fine: [`${app} 的设置没有问题。`],
  passed: [`${app} 通过了连接测试。`],
  untested: [`在这里测试不了 ${app}。`],
  unchecked: [`${app} 里有连接 Studio 的设置，但在这里看不出是否正确。`],
  visited: [`${app} 连接过 Studio。`],
  noApp: ['这台电脑上没有找到 Agent 应用。', '请先安装一个（例如 Trae、Cherry Studio 或 Claude Code），并打开一次。'],
  unconnected: [`${app} 还没有连上 Studio。`],
  stale: [`Studio 的设置变了，${app} 用的还是旧设置。`],
  mistaken: [`${app} 连接 Studio 的设置有误。`],
  helperFails: [`连接 ${app} 和 Studio 的程序启动不了。`, '如果安全软件拦截了 Studio 或 narraleaf，请放行。'],
  helperOld: [`连接 ${app} 和 Studio 的程序太旧了。`],
  shadowed: [`在部分文件夹里，${app} 用的是另一份设置，连不上 Studio。`],
  someFolders: [`${app} 只有在部分文件夹里才能使用 Studio。`],
  switchedOff: [`${app} 里的 NarraLeaf 被关掉了。`, `请在 ${app} 的 MCP 设置中启用“narraleaf”。`],
  forbidden: [`这台电脑禁止 ${app} 使用 Studio。`, '请联系电脑的管理员。'],
  unapproved: [
    `${app} 要得到你的许可才能使用 Studio。`,
    `请在你的工作文件夹里打开 ${app}，回答它关于文件夹或“narraleaf”的询问。`,
  ],
  gaveUp: [`${app} 刚才被 Studio 拒绝过，之后就没有再连接。`],
  damaged: [`${app} 的设置文件已损坏，无法读取。`],
  badSetting: [`${app} 有一项设置不对，导致它无法正常工作。`],
  oldApp: [`${app} 太旧，用现在的设置连不上。`, `请更新 ${app}。`],
  isolated: [
    `${app} 被设为在隔离环境中运行，可能连不上 Studio。`,
    `请在 ${app} 的设置中关闭 WSL 或沙盒，然后重新打开它。`,
  ],
  exposed: [
    'Studio 的访问令牌存在一个别人可能拿到的文件里。',
    `请在 Studio 中重新生成令牌，然后再检查一次：\n${settingsPath('zh', 'regenerateToken')}`,
  ],
  proxy: [`网络代理可能会挡住 ${app} 和 Studio 的连接。`],
  impatient: [`遇到构建这类耗时的任务，${app} 可能等不到完成就放弃。`],
  cutsScenes: [`场景太长时，${app} 可能只读到一部分，保存后其余内容就会丢失。`],
  fewTools: [`${app} 目前只能用上 Studio 的一部分功能。`],
  hasty: [`${app} 有时还没连上 Studio 就先回复了。`, '遇到这种情况，把消息再发一遍就好。'],
  toolsBlocked: [
    `${app} 的设置限制了 Agent 使用 Studio 的功能。`,
    `如果不是你有意设置的，请在 ${app} 的权限设置中允许“narraleaf”。`,
  ],
  noSkill: ['还可以在 Studio 里安装 Skill，教 Agent 怎么做游戏。', skillButton('zh', 'installSkill')],
  oldSkill: [
    `${app} 里的游戏制作 Skill 和 Studio 现在的不一样。`,
    `如果你没有改过它，请在 Studio 中重新安装：\n${skillButton('zh', 'installSkill')}`,
  ],
});

/** Describes problems with agent apps for non-technical users, without any ids, paths, versions or commands. */
export const plainApps: Catalog<AppWords> = { en, ja, zh };
