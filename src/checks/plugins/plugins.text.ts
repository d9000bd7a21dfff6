import * as v from 'valibot';
import { settingsPath } from '../../messages/studio/labels.ts';
import { text } from '../../model/text-kinds.ts';
import { PLUGIN_FAULTS } from '../../studio/plugins.ts';
import { defineFinding } from '../define-finding.ts';

const pluginStaleList = defineFinding('plugin.stale-list', () => ({
  details: v.object({ plugin: v.optional(text('plugin')), tools: v.array(text('tool')) }),
  en: {
    report: ({ details: { plugin, tools } }) => ({
      summary: `Studio offers ${tools.length === 1 ? tools[0] : `${tools.length} tools of the plugin ${plugin}`} now`,
      remedy: 'If the agent says otherwise, it holds an old list: have it list its tools again, or reconnect it',
    }),
    explain: (cli) => ({
      title: 'The agent has an old list of tools',
      meaning: 'Studio offers the tool now, but the agent fetched its list before the plugin was loaded.',
      action: `Have the agent list its tools again, or reconnect it.\nTo see whether this is the reason: ${cli('tools NAME')}`,
    }),
  },
  ja: {
    report: ({ details: { plugin, tools } }) => ({
      summary: `Studio は今、${tools.length === 1 ? `${tools[0]} ` : `プラグイン ${plugin} のツール ${tools.length} 個`}を提供しています`,
      remedy:
        'エージェントが「ない」と言う場合は、一覧が古いままです。ツールの一覧を取得し直すよう頼むか、接続し直してください',
    }),
    explain: (cli) => ({
      title: 'エージェントのツール一覧が古いままです',
      meaning:
        'Studio は今そのツールを提供していますが、エージェントが一覧を取得したのはプラグインが読み込まれる前でした。',
      action: `ツールの一覧を取得し直すようエージェントに頼むか、接続し直してください。\nこれが原因かを調べるには：${cli('tools NAME')}`,
    }),
  },
  zh: {
    report: ({ details: { plugin, tools } }) => ({
      summary: `Studio 现在提供${tools.length === 1 ? ` ${tools[0]}` : `插件 ${plugin} 的 ${tools.length} 个工具`}`,
      remedy: '如果 Agent 说没有，说明它用的是旧列表：请让它再取一次工具列表，或重新连接',
    }),
    explain: (cli) => ({
      title: 'Agent 的工具列表过时了',
      meaning: 'Studio 现在提供这个工具，但 Agent 取列表时插件还没有加载。',
      action: `请让 Agent 再取一次工具列表，或重新连接。\n查看是不是这个原因：${cli('tools NAME')}`,
    }),
  },
}));

const pluginNotLoaded = defineFinding('plugin.not-loaded', () => ({
  /** `projects` lists Studio's open projects. `installed` is whether Studio has the plugin, or absent if unknown. */
  details: v.object({
    plugin: text('plugin'),
    projects: v.optional(v.array(text('project'))),
    installed: v.optional(v.boolean()),
  }),
  en: {
    report: ({ details: { plugin, projects, installed } }) => {
      if (installed === false) {
        return {
          summary: `No plugin ${plugin} is installed in Studio`,
          remedy: 'Install it, then open a project that uses it',
        };
      }
      return projects?.length === 0
        ? {
            summary: `The plugin ${plugin} offers no tools while no project is open`,
            remedy: 'Open the project that uses it',
          }
        : {
            summary: `No open project loads the plugin ${plugin}${projects ? ` (open now: ${projects.join(', ')})` : ''}`,
            remedy:
              "Open the project that uses it\nIf that one is open: enable the plugin in that project, and look for a load error in Studio's Console",
          };
    },
    explain: () => ({
      title: 'No open project loads the plugin',
      meaning: 'Agents get the tools of a plugin only while a project that uses it is open.',
      action:
        "Open the project that uses the plugin.\nIf that one is open, enable the plugin in it, and look for a load error in Studio's Console.",
    }),
  },
  ja: {
    report: ({ details: { plugin, projects, installed } }) => {
      if (installed === false) {
        return {
          summary: `プラグイン ${plugin} は Studio にインストールされていません`,
          remedy: 'インストールしてから、そのプラグインを使うプロジェクトを開いてください',
        };
      }
      return projects?.length === 0
        ? {
            summary: `プロジェクトが開かれていないため、プラグイン ${plugin} のツールは使えません`,
            remedy: 'このプラグインを使うプロジェクトを開いてください',
          }
        : {
            summary: `プラグイン ${plugin} を読み込んでいるプロジェクトがありません${projects ? `（開いているもの：${projects.join('、')}）` : ''}`,
            remedy:
              'このプラグインを使うプロジェクトを開いてください\nすでに開いている場合は、そのプロジェクトでプラグインを有効にし、Studio のコンソールに読み込みエラーがないか確かめてください',
          };
    },
    explain: () => ({
      title: 'プラグインを読み込んでいるプロジェクトがありません',
      meaning: 'エージェントがプラグインのツールを使えるのは、そのプラグインを使うプロジェクトが開いている間だけです。',
      action:
        'プラグインを使うプロジェクトを開いてください。\nすでに開いている場合は、そこでプラグインを有効にし、Studio のコンソールに読み込みエラーがないか確かめてください。',
    }),
  },
  zh: {
    report: ({ details: { plugin, projects, installed } }) => {
      if (installed === false) {
        return { summary: `Studio 中没有安装插件 ${plugin}`, remedy: '请先安装，再打开使用它的项目' };
      }
      return projects?.length === 0
        ? { summary: `没有打开任何项目，所以插件 ${plugin} 不提供工具`, remedy: '请打开使用这个插件的项目' }
        : {
            summary: `已打开的项目都没有加载插件 ${plugin}${projects ? `（当前打开：${projects.join('、')}）` : ''}`,
            remedy:
              '请打开使用这个插件的项目\n如果已经打开：请在该项目中启用插件，并看看 Studio 的控制台里有没有加载错误',
          };
    },
    explain: () => ({
      title: '已打开的项目都没有加载该插件',
      meaning: '只有在使用该插件的项目打开时，Agent 才能用到它的工具。',
      action: '请打开使用该插件的项目。\n如果已经打开，请在其中启用插件，并看看 Studio 的控制台里有没有加载错误。',
    }),
  },
}));

const pluginFailed = defineFinding('plugin.failed', () => ({
  details: v.object({ plugin: text('plugin'), reason: v.picklist(PLUGIN_FAULTS), error: v.optional(text('free')) }),
  en: {
    report: ({ details: { plugin, reason, error } }) =>
      ({
        disabled: {
          summary: `The plugin ${plugin} is disabled, so the agent does not get its tools`,
          remedy: "Enable it in Studio's list of plugins",
        },
        unauthorized: {
          summary: `The plugin ${plugin} is waiting for your approval, so the agent does not get its tools`,
          remedy: "If you trust it, approve and enable it in Studio's list of plugins",
        },
        error: {
          summary: `The plugin ${plugin} failed to load${error ? `: ${error}` : ''}`,
          remedy: "Enable it again in Studio's list of plugins. If it still fails, the Console has the whole error",
        },
      })[reason],
    explain: (cli) => ({
      title: 'Studio does not load the plugin',
      meaning: 'The plugin is disabled, is waiting for your approval, or ran into an error while loading.',
      action: `Enable it in Studio's list of plugins, and look for a load error in the Console.\nTo see the recorded reason: ${cli('tools NAME')}`,
    }),
  },
  ja: {
    report: ({ details: { plugin, reason, error } }) =>
      ({
        disabled: {
          summary: `プラグイン ${plugin} が無効のため、エージェントはそのツールを使えません`,
          remedy: 'Studio のプラグイン一覧で有効にしてください',
        },
        unauthorized: {
          summary: `プラグイン ${plugin} が承認待ちのため、エージェントはそのツールを使えません`,
          remedy: '信頼できるプラグインであれば、Studio のプラグイン一覧で承認して有効にしてください',
        },
        error: {
          summary: `プラグイン ${plugin} の読み込みに失敗しました${error ? `：${error}` : ''}`,
          remedy:
            'Studio のプラグイン一覧でもう一度有効にしてください。また失敗する場合は、コンソールでエラーの全文を読めます',
        },
      })[reason],
    explain: (cli) => ({
      title: 'Studio がプラグインを読み込んでいません',
      meaning: 'プラグインが無効になっているか、承認待ちか、読み込み中にエラーが起きました。',
      action: `Studio のプラグイン一覧で有効にし、コンソールに読み込みエラーがないか確かめてください。\n記録された理由を見るには：${cli('tools NAME')}`,
    }),
  },
  zh: {
    report: ({ details: { plugin, reason, error } }) =>
      ({
        disabled: { summary: `插件 ${plugin} 已停用，Agent 用不了它的工具`, remedy: '请在 Studio 的插件列表中启用它' },
        unauthorized: {
          summary: `插件 ${plugin} 还在等你授权，Agent 用不了它的工具`,
          remedy: '如果你信任它，请在 Studio 的插件列表中授权并启用',
        },
        error: {
          summary: `插件 ${plugin} 加载失败${error ? `：${error}` : ''}`,
          remedy: '请在 Studio 的插件列表中重新启用它。如果仍然失败，完整的错误在控制台里',
        },
      })[reason],
    explain: (cli) => ({
      title: 'Studio 没有加载该插件',
      meaning: '插件已停用、还在等你授权，或者加载时出了错。',
      action: `请在 Studio 的插件列表中启用它，并看看控制台里有没有加载错误。\n查看记录下来的原因：${cli('tools NAME')}`,
    }),
  },
}));

const pluginToolsOff = defineFinding('plugin.tools-off', () => ({
  details: v.object({ plugin: text('plugin') }),
  en: {
    report: ({ details: { plugin } }) => ({
      summary: `The tools of the plugin ${plugin} are switched off for agents`,
      remedy: `If the agent should use them: ${settingsPath('en', 'pluginTools')}`,
    }),
    explain: () => ({
      title: "The plugin's tools are switched off",
      meaning: 'The plugin itself works, but its tools are kept from agents. A call to one is refused as unavailable.',
      action: `If the agent should use them, switch them on under ${settingsPath('en', 'pluginTools')}.`,
    }),
  },
  ja: {
    report: ({ details: { plugin } }) => ({
      summary: `プラグイン ${plugin} のツールは、エージェントに対してオフになっています`,
      remedy: `エージェントに使わせる場合：${settingsPath('ja', 'pluginTools')}`,
    }),
    explain: () => ({
      title: 'プラグインのツールがオフになっています',
      meaning:
        'プラグイン自体は動いていますが、ツールはエージェントに渡されていません。呼び出すと unavailable で拒否されます。',
      action: `エージェントに使わせる場合は「${settingsPath('ja', 'pluginTools')}」でオンにしてください。`,
    }),
  },
  zh: {
    report: ({ details: { plugin } }) => ({
      summary: `插件 ${plugin} 的工具已对 Agent 关闭`,
      remedy: `如果要让 Agent 使用：${settingsPath('zh', 'pluginTools')}`,
    }),
    explain: () => ({
      title: '插件的工具已关闭',
      meaning: '插件本身正常，但它的工具没有开放给 Agent，调用时会得到 unavailable。',
      action: `如果要让 Agent 使用，请在“${settingsPath('zh', 'pluginTools')}”中开启。`,
    }),
  },
}));

const pluginOtherProject = defineFinding('plugin.other-project', () => ({
  /** `folders` lists those of Studio's open projects in which `plugin` is loaded, so that its tools work there. */
  details: v.object({ plugin: text('plugin'), folders: v.array(text('project-folder')) }),
  en: {
    report: ({ details: { plugin, folders } }) => ({
      summary: `Only some of the open projects offer the tools of the plugin ${plugin}: ${folders.join(', ')}`,
      remedy: `Have the agent name ${folders.length === 1 ? 'that project' : 'one of those projects'} when it uses them`,
    }),
    explain: (cli) => ({
      title: 'The tool belongs to another open project',
      meaning:
        'Several projects are open, and not all of them load the plugin. In the others, its tools are refused as unknown_tool.',
      action: `Have the agent name a project that offers the tool. To see which do: ${cli('tools')}`,
    }),
  },
  ja: {
    report: ({ details: { plugin, folders } }) => ({
      summary: `プラグイン ${plugin} のツールは、開いているプロジェクトの一部でしか使えません：${folders.join('、')}`,
      remedy: `ツールを使うときは${folders.length === 1 ? 'このプロジェクト' : 'このうちのどれか'}を指定するよう、エージェントに伝えてください`,
    }),
    explain: (cli) => ({
      title: '開いている別のプロジェクトのツールです',
      meaning:
        '複数のプロジェクトが開いていて、プラグインを読み込んでいるのはその一部だけです。それ以外では unknown_tool で拒否されます。',
      action: `ツールのあるプロジェクトを指定するよう、エージェントに伝えてください。どれにあるかを見るには：${cli('tools')}`,
    }),
  },
  zh: {
    report: ({ details: { plugin, folders } }) => ({
      summary: `只有部分已打开的项目提供插件 ${plugin} 的工具：${folders.join('、')}`,
      remedy: `请让 Agent 在使用这些工具时指定${folders.length === 1 ? '该项目' : '其中一个项目'}`,
    }),
    explain: (cli) => ({
      title: '这个工具属于另一个已打开的项目',
      meaning: '同时打开了多个项目，只有一部分加载了该插件。在其余项目中调用会得到 unknown_tool。',
      action: `请让 Agent 指定一个提供该工具的项目。查看有哪些：${cli('tools')}`,
    }),
  },
}));

export const pluginFindings = [
  pluginStaleList,
  pluginNotLoaded,
  pluginFailed,
  pluginToolsOff,
  pluginOtherProject,
] as const;
