import type { Catalog } from '../../model/language.ts';
import { DOWNLOAD_URL } from '../studio/download.ts';
import { settingsPath } from '../studio/labels.ts';

/** A plain-language summary of a problem, followed by the steps with which the user can solve it by hand. */
export type PlainWords = readonly [summary: string, ...steps: string[]];

const TOGGLE = {
  en: `In Studio, switch this off and on again:\n${settingsPath('en', 'allowConnect')}`,
  ja: `Studio で、次のスイッチを一度オフにしてからオンに戻してください。\n${settingsPath('ja', 'allowConnect')}`,
  zh: `请在 Studio 中把下面的开关先关掉，再打开：\n${settingsPath('zh', 'allowConnect')}`,
};

const en = {
  listening: ['Studio is ready for your agent.'],
  notInstalled: ['NarraLeaf Studio was not found on this computer.', `Get it from ${DOWNLOAD_URL} and open it.`],
  noSettings: ["Studio's settings are not where they were looked for."],
  closed: ['Studio is not open.', 'Open NarraLeaf Studio.'],
  perhapsClosed: ['Studio does not seem to be open.', 'Open NarraLeaf Studio. If it is open already:', TOGGLE.en],
  accessOff: [
    'Studio does not let agents in yet.',
    `In Studio, switch this on:\n${settingsPath('en', 'allowConnect')}`,
  ],
  writesOff: [
    'Your agent may read your projects, but not change them.',
    `To have it make your game, switch this on in Studio:\n${settingsPath('en', 'allowWrites')}`,
  ],
  notServing: ['Studio is open, but is not taking calls from agents.', TOGGLE.en],
  stuck: [
    'Studio is not answering as it should.',
    'If it is busy, let it finish. Otherwise save your work, quit Studio (from the tray or Dock too) and open it again.',
  ],
  tooNew: ['This Studio answers in a way that this program does not know.', 'Get the newest narraleaf program.'],
  damagedClosed: [
    "Studio's agent settings are damaged.",
    `Open Studio, and switch this on again:\n${settingsPath('en', 'allowConnect')}`,
  ],
  damagedOpen: ["Studio's agent settings are damaged.", 'Leave Studio open.', TOGGLE.en],
  inaccessible: ["Studio's settings cannot be read from this account."],
  ignored: ['Studio ignores some of its agent settings.', "Set them again in Studio's settings."],
  portTaken: ['The number that Studio takes calls on (its port) is in use by something else.'],
  portUnsafe: [
    'The number that Studio takes calls on (its port) may stop working.',
    'If your agent loses Studio, check again.',
  ],
  outOfReach: ['Studio cannot be checked from here.', 'Start this program on the desktop where you use Studio.'],
  plugin: [
    "Your agent cannot use some of a plugin's tools.",
    `If you need them, enable the plugin in Studio, and look at:\n${settingsPath('en', 'pluginTools')}`,
  ],
  refused: ['Studio turned down some of what your agent asked for in the last day.'],
  crashed: ['One of the checks could not be finished.'],
} satisfies Record<string, PlainWords>;

export type StudioTopic = keyof typeof en;

const ja: Record<StudioTopic, PlainWords> = {
  listening: ['Studio の準備はできています。'],
  notInstalled: [
    'このパソコンに NarraLeaf Studio が見つかりません。',
    `${DOWNLOAD_URL} から入手して、起動してください。`,
  ],
  noSettings: ['Studio の設定が見つかりません。'],
  closed: ['Studio が起動していません。', 'NarraLeaf Studio を起動してください。'],
  perhapsClosed: [
    'Studio が起動していないようです。',
    'NarraLeaf Studio を起動してください。すでに起動している場合は、',
    TOGGLE.ja,
  ],
  accessOff: [
    'Studio のエージェント連携がオフになっています。',
    `Studio で、次のスイッチをオンにしてください。\n${settingsPath('ja', 'allowConnect')}`,
  ],
  writesOff: [
    '今のままでは、エージェントはプロジェクトを読むことしかできません。',
    `ゲームを作ってもらうには、Studio で次のスイッチをオンにしてください。\n${settingsPath('ja', 'allowWrites')}`,
  ],
  notServing: ['Studio は起動していますが、エージェントを受け付けていません。', TOGGLE.ja],
  stuck: [
    'Studio がうまく応答しません。',
    '処理中なら、終わるまでお待ちください。そうでなければ作業を保存し、タスクトレイや Dock からも Studio を終了して、起動し直してください。',
  ],
  tooNew: ['このプログラムは、お使いの Studio に対応していません。', '最新版の narraleaf を入手してください。'],
  damagedClosed: [
    'Studio のエージェント連携の設定が壊れています。',
    `Studio を起動して、次のスイッチをオンにし直してください。\n${settingsPath('ja', 'allowConnect')}`,
  ],
  damagedOpen: ['Studio のエージェント連携の設定が壊れています。', 'Studio は終了しないでください。', TOGGLE.ja],
  inaccessible: ['このアカウントでは、Studio の設定を読み取れません。'],
  ignored: ['エージェント連携の設定に、反映されていない項目があります。', 'Studio の設定画面で設定し直してください。'],
  portTaken: ['Studio の接続用の番号（ポート）が、ほかで使われています。'],
  portUnsafe: [
    'Studio の接続用の番号（ポート）は、今後使えなくなるかもしれません。',
    'つながらなくなったら、もう一度確認してください。',
  ],
  outOfReach: [
    'ここからは Studio の状態を確認できません。',
    'ふだん Studio を使っているデスクトップで、このプログラムを起動してください。',
  ],
  plugin: [
    'プラグインの機能に、エージェントから使えないものがあります。',
    `必要なら、Studio でプラグインを有効にして、次の設定を確認してください。\n${settingsPath('ja', 'pluginTools')}`,
  ],
  refused: ['この 24 時間に、Studio が受け付けなかった操作があります。'],
  crashed: ['最後まで確認できなかった項目があります。'],
};

const zh: Record<StudioTopic, PlainWords> = {
  listening: ['Studio 已准备就绪。'],
  notInstalled: ['这台电脑上没有找到 NarraLeaf Studio。', `请到 ${DOWNLOAD_URL} 下载并打开。`],
  noSettings: ['没有找到 Studio 的设置。'],
  closed: ['Studio 还没有打开。', '请打开 NarraLeaf Studio。'],
  perhapsClosed: ['Studio 好像还没有打开。', '请打开 NarraLeaf Studio。如果已经打开了，', TOGGLE.zh],
  accessOff: ['Studio 还没有开启 Agent 接入。', `请在 Studio 中打开这个开关：\n${settingsPath('zh', 'allowConnect')}`],
  writesOff: [
    'Agent 目前只能查看项目，不能修改。',
    `想让它帮你做游戏，请在 Studio 中打开这个开关：\n${settingsPath('zh', 'allowWrites')}`,
  ],
  notServing: ['Studio 已经打开，但 Agent 还连不上它。', TOGGLE.zh],
  stuck: [
    'Studio 没有正常响应。',
    '如果它正忙，请稍等。否则请先保存，彻底退出 Studio（包括托盘或程序坞），再重新打开。',
  ],
  tooNew: ['本程序还不支持你的 Studio。', '请下载最新版的 narraleaf。'],
  damagedClosed: [
    'Studio 的 Agent 接入设置已损坏。',
    `请打开 Studio，重新打开这个开关：\n${settingsPath('zh', 'allowConnect')}`,
  ],
  damagedOpen: ['Studio 的 Agent 接入设置已损坏。', '先不要退出 Studio。', TOGGLE.zh],
  inaccessible: ['当前账户读取不了 Studio 的设置。'],
  ignored: ['Agent 接入的部分设置没有生效。', '请在 Studio 的设置里重新设置一遍。'],
  portTaken: ['Studio 用来连接的号码（端口）被占用了。'],
  portUnsafe: ['Studio 用来连接的号码（端口）以后可能会失效。', '如果哪天连不上了，请再检查一次。'],
  outOfReach: ['在这里检查不了 Studio。', '请在平时使用 Studio 的桌面上打开本程序。'],
  plugin: [
    '有些插件功能 Agent 用不了。',
    `如果需要，请在 Studio 中启用该插件，并查看：\n${settingsPath('zh', 'pluginTools')}`,
  ],
  refused: ['最近 24 小时内，Studio 拒绝过 Agent 的一些操作。'],
  crashed: ['有一项检查没能完成。'],
};

export const plainStudio: Catalog<Record<StudioTopic, PlainWords>> = { en, ja, zh };
