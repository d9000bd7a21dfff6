import type { pluginDetails } from '../model/findings/plugin.ts';
import type { Catalog } from '../model/language.ts';
import type { Explanations } from './explanation.ts';
import { settingsPath } from './labels.ts';

const en: Explanations<keyof typeof pluginDetails> = (cli) => ({
  'plugin.stale-list': {
    title: 'The agent has an old list of tools',
    meaning: 'Studio offers the tool now, but the agent fetched its list before the plugin was loaded.',
    action: `Have the agent list its tools again, or reconnect it.\nTo see whether this is the reason: ${cli('tools NAME')}`,
  },
  'plugin.not-loaded': {
    title: 'No open project loads the plugin',
    meaning: 'Agents get the tools of a plugin only while a project that uses it is open.',
    action:
      "Open the project that uses the plugin.\nIf that one is open, enable the plugin in it, and look for a load error in Studio's Console.",
  },
  'plugin.failed': {
    title: 'Studio does not load the plugin',
    meaning: 'The plugin is disabled, is waiting for your approval, or ran into an error while loading.',
    action: `Enable it in Studio's list of plugins, and look for a load error in the Console.\nTo see the recorded reason: ${cli('tools NAME')}`,
  },
  'plugin.tools-off': {
    title: "The plugin's tools are switched off",
    meaning: 'The plugin itself works, but its tools are kept from agents. A call to one is refused as unavailable.',
    action: `If the agent should use them, switch them on under ${settingsPath('en', 'pluginTools')}.`,
  },
  'plugin.other-project': {
    title: 'The tool belongs to another open project',
    meaning:
      'Several projects are open, and not all of them load the plugin. In the others, its tools are refused as unknown_tool.',
    action: `Have the agent name a project that offers the tool. To see which do: ${cli('tools')}`,
  },
  'plugin.no-tools': {
    title: 'The plugin has no tools for agents',
    meaning: 'The plugin is installed, but this version of it gives agents nothing to call.',
    action: 'See whether a newer version of the plugin has agent tools.',
  },
  'tool.unknown': {
    title: 'No tool or plugin has that name',
    meaning: "The name is neither in Studio's list of tools nor among the installed plugins.",
    action: `Compare it with the list: ${cli('tools')}`,
  },
  'log.refusals': {
    title: 'Studio refused the agent lately',
    meaning: "According to Studio's log, calls were refused in the last day for a reason that only you can remove.",
    action: `See each refusal and its next step: ${cli('log --since 1d')}`,
  },
});

const ja: typeof en = (cli) => ({
  'plugin.stale-list': {
    title: 'エージェントのツール一覧が古いままです',
    meaning:
      'Studio は今そのツールを提供していますが、エージェントが一覧を取得したのはプラグインが読み込まれる前でした。',
    action: `ツールの一覧を取得し直すようエージェントに頼むか、接続し直してください。\nこれが原因かを調べるには：${cli('tools NAME')}`,
  },
  'plugin.not-loaded': {
    title: 'プラグインを読み込んでいるプロジェクトがありません',
    meaning: 'エージェントがプラグインのツールを使えるのは、そのプラグインを使うプロジェクトが開いている間だけです。',
    action:
      'プラグインを使うプロジェクトを開いてください。\nすでに開いている場合は、そこでプラグインを有効にし、Studio のコンソールに読み込みエラーがないか確かめてください。',
  },
  'plugin.failed': {
    title: 'Studio がプラグインを読み込んでいません',
    meaning: 'プラグインが無効になっているか、承認待ちか、読み込み中にエラーが起きました。',
    action: `Studio のプラグイン一覧で有効にし、コンソールに読み込みエラーがないか確かめてください。\n記録された理由を見るには：${cli('tools NAME')}`,
  },
  'plugin.tools-off': {
    title: 'プラグインのツールがオフになっています',
    meaning:
      'プラグイン自体は動いていますが、ツールはエージェントに渡されていません。呼び出すと unavailable で拒否されます。',
    action: `エージェントに使わせる場合は「${settingsPath('ja', 'pluginTools')}」でオンにしてください。`,
  },
  'plugin.other-project': {
    title: '開いている別のプロジェクトのツールです',
    meaning:
      '複数のプロジェクトが開いていて、プラグインを読み込んでいるのはその一部だけです。それ以外では unknown_tool で拒否されます。',
    action: `ツールのあるプロジェクトを指定するよう、エージェントに伝えてください。どれにあるかを見るには：${cli('tools')}`,
  },
  'plugin.no-tools': {
    title: 'プラグインにエージェント用のツールがありません',
    meaning: 'プラグインはインストールされていますが、このバージョンにはエージェントが呼び出せるものがありません。',
    action: '新しいバージョンのプラグインにエージェント用のツールがあるか確かめてください。',
  },
  'tool.unknown': {
    title: 'その名前のツールやプラグインはありません',
    meaning: 'Studio のツール一覧にも、インストール済みのプラグインにも、その名前はありません。',
    action: `一覧と見比べてください：${cli('tools')}`,
  },
  'log.refusals': {
    title: '最近、Studio がエージェントの操作を拒否しました',
    meaning: 'Studio のログによると、この 24 時間に、あなたにしか解消できない理由で拒否された操作があります。',
    action: `それぞれの内容と対処を確かめてください：${cli('log --since 1d')}`,
  },
});

const zh: typeof en = (cli) => ({
  'plugin.stale-list': {
    title: 'Agent 的工具列表过时了',
    meaning: 'Studio 现在提供这个工具，但 Agent 取列表时插件还没有加载。',
    action: `请让 Agent 再取一次工具列表，或重新连接。\n查看是不是这个原因：${cli('tools NAME')}`,
  },
  'plugin.not-loaded': {
    title: '已打开的项目都没有加载该插件',
    meaning: '只有在使用该插件的项目打开时，Agent 才能用到它的工具。',
    action: '请打开使用该插件的项目。\n如果已经打开，请在其中启用插件，并看看 Studio 的控制台里有没有加载错误。',
  },
  'plugin.failed': {
    title: 'Studio 没有加载该插件',
    meaning: '插件已停用、还在等你授权，或者加载时出了错。',
    action: `请在 Studio 的插件列表中启用它，并看看控制台里有没有加载错误。\n查看记录下来的原因：${cli('tools NAME')}`,
  },
  'plugin.tools-off': {
    title: '插件的工具已关闭',
    meaning: '插件本身正常，但它的工具没有开放给 Agent，调用时会得到 unavailable。',
    action: `如果要让 Agent 使用，请在“${settingsPath('zh', 'pluginTools')}”中开启。`,
  },
  'plugin.other-project': {
    title: '这个工具属于另一个已打开的项目',
    meaning: '同时打开了多个项目，只有一部分加载了该插件。在其余项目中调用会得到 unknown_tool。',
    action: `请让 Agent 指定一个提供该工具的项目。查看有哪些：${cli('tools')}`,
  },
  'plugin.no-tools': {
    title: '该插件没有供 Agent 使用的工具',
    meaning: '插件已安装，但这个版本没有可供 Agent 调用的功能。',
    action: '请看看该插件的新版本是否提供 Agent 工具。',
  },
  'tool.unknown': {
    title: '没有这个名称的工具或插件',
    meaning: 'Studio 的工具列表和已安装的插件中都没有这个名称。',
    action: `请对照列表：${cli('tools')}`,
  },
  'log.refusals': {
    title: 'Studio 最近拒绝过 Agent 的操作',
    meaning: 'Studio 的日志显示，过去 24 小时内有调用被拒绝，而原因只有你能消除。',
    action: `查看每一项及其处理办法：${cli('log --since 1d')}`,
  },
});

export const pluginExplanations: Catalog<typeof en> = { en, ja, zh };
