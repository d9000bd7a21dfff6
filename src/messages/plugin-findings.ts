import type { pluginDetails } from '../model/findings/plugin.ts';
import type { Catalog } from '../model/language.ts';
import { codeExplanations } from './explain-codes.ts';
import type { FindingTexts } from './finding-text.ts';
import { settingsPath } from './labels.ts';

const en: FindingTexts<keyof typeof pluginDetails> = {
  'plugin.stale-list': ({ details: { plugin, tools } }) => ({
    summary: `Studio offers ${tools.length === 1 ? tools[0] : `${tools.length} tools of the plugin ${plugin}`} now`,
    remedy: 'If the agent says otherwise, it holds an old list: have it list its tools again, or reconnect it',
  }),
  'plugin.not-loaded': ({ details: { plugin, projects, installed } }) => {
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
  'plugin.failed': ({ details: { plugin, reason, error } }) =>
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
  'plugin.tools-off': ({ details: { plugin } }) => ({
    summary: `The tools of the plugin ${plugin} are switched off for agents`,
    remedy: `If the agent should use them: ${settingsPath('en', 'pluginTools')}`,
  }),
  'plugin.other-project': ({ details: { plugin, folders } }) => ({
    summary: `Only some of the open projects offer the tools of the plugin ${plugin}: ${folders.join(', ')}`,
    remedy: `Have the agent name ${folders.length === 1 ? 'that project' : 'one of those projects'} when it uses them`,
  }),
  'plugin.no-tools': ({ details: { plugin } }) => ({
    summary: `The plugin ${plugin} is installed, but has no tools for agents`,
    remedy: 'See whether a newer version of the plugin has them',
  }),
  'tool.unknown': ({ details: { plugin, similar } }, { cli }) => ({
    summary: plugin ? `The plugin ${plugin} offers no tool by that name` : 'Studio has no tool or plugin by that name',
    remedy: similar.length > 0 ? `Did you mean ${similar.join(' or ')}?` : `To see what there is: ${cli('tools')}`,
  }),
  'log.refusals': ({ details: { refusals } }, { cli, ago }) => {
    const told = codeExplanations.en(cli);
    const each = refusals.map(
      ({ code, count, last }) => `${told[code].title} (${code} ×${count}, latest ${ago(last)})`,
    );
    return {
      summary: `In the last day Studio refused the agent: ${each.join('; ')}`,
      remedy: refusals.map(({ code }) => `${told[code].title}: ${told[code].action}`).join('\n'),
    };
  },
};

const ja: typeof en = {
  'plugin.stale-list': ({ details: { plugin, tools } }) => ({
    summary: `Studio は今、${tools.length === 1 ? `${tools[0]} ` : `プラグイン ${plugin} のツール ${tools.length} 個`}を提供しています`,
    remedy:
      'エージェントが「ない」と言う場合は、一覧が古いままです。ツールの一覧を取得し直すよう頼むか、接続し直してください',
  }),
  'plugin.not-loaded': ({ details: { plugin, projects, installed } }) => {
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
  'plugin.failed': ({ details: { plugin, reason, error } }) =>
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
  'plugin.tools-off': ({ details: { plugin } }) => ({
    summary: `プラグイン ${plugin} のツールは、エージェントに対してオフになっています`,
    remedy: `エージェントに使わせる場合：${settingsPath('ja', 'pluginTools')}`,
  }),
  'plugin.other-project': ({ details: { plugin, folders } }) => ({
    summary: `プラグイン ${plugin} のツールは、開いているプロジェクトの一部でしか使えません：${folders.join('、')}`,
    remedy: `ツールを使うときは${folders.length === 1 ? 'このプロジェクト' : 'このうちのどれか'}を指定するよう、エージェントに伝えてください`,
  }),
  'plugin.no-tools': ({ details: { plugin } }) => ({
    summary: `プラグイン ${plugin} はインストールされていますが、エージェント用のツールがありません`,
    remedy: '新しいバージョンのプラグインにツールがあるか確かめてください',
  }),
  'tool.unknown': ({ details: { plugin, similar } }, { cli }) => ({
    summary: plugin
      ? `プラグイン ${plugin} に、その名前のツールはありません`
      : 'その名前のツールやプラグインは Studio にありません',
    remedy: similar.length > 0 ? `${similar.join('、')} のことですか？` : `一覧を見るには：${cli('tools')}`,
  }),
  'log.refusals': ({ details: { refusals } }, { cli, ago }) => {
    const told = codeExplanations.ja(cli);
    const each = refusals.map(
      ({ code, count, last }) => `${told[code].title}（${code} ×${count}、直近：${ago(last)}）`,
    );
    return {
      summary: `この 24 時間に Studio がエージェントの操作を拒否しました：${each.join('、')}`,
      remedy: refusals.map(({ code }) => `${told[code].title}：${told[code].action}`).join('\n'),
    };
  },
};

const zh: typeof en = {
  'plugin.stale-list': ({ details: { plugin, tools } }) => ({
    summary: `Studio 现在提供${tools.length === 1 ? ` ${tools[0]}` : `插件 ${plugin} 的 ${tools.length} 个工具`}`,
    remedy: '如果 Agent 说没有，说明它用的是旧列表：请让它再取一次工具列表，或重新连接',
  }),
  'plugin.not-loaded': ({ details: { plugin, projects, installed } }) => {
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
  'plugin.failed': ({ details: { plugin, reason, error } }) =>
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
  'plugin.tools-off': ({ details: { plugin } }) => ({
    summary: `插件 ${plugin} 的工具已对 Agent 关闭`,
    remedy: `如果要让 Agent 使用：${settingsPath('zh', 'pluginTools')}`,
  }),
  'plugin.other-project': ({ details: { plugin, folders } }) => ({
    summary: `只有部分已打开的项目提供插件 ${plugin} 的工具：${folders.join('、')}`,
    remedy: `请让 Agent 在使用这些工具时指定${folders.length === 1 ? '该项目' : '其中一个项目'}`,
  }),
  'plugin.no-tools': ({ details: { plugin } }) => ({
    summary: `插件 ${plugin} 已安装，但没有供 Agent 使用的工具`,
    remedy: '请看看该插件的新版本是否提供',
  }),
  'tool.unknown': ({ details: { plugin, similar } }, { cli }) => ({
    summary: plugin ? `插件 ${plugin} 没有这个名称的工具` : 'Studio 中没有这个名称的工具或插件',
    remedy: similar.length > 0 ? `你要找的是 ${similar.join(' 或 ')} 吗？` : `查看现有的工具：${cli('tools')}`,
  }),
  'log.refusals': ({ details: { refusals } }, { cli, ago }) => {
    const told = codeExplanations.zh(cli);
    const each = refusals.map(
      ({ code, count, last }) => `${told[code].title}（${code} ×${count}，最近一次：${ago(last)}）`,
    );
    return {
      summary: `过去 24 小时内，Studio 拒绝过 Agent 的操作：${each.join('；')}`,
      remedy: refusals.map(({ code }) => `${told[code].title}：${told[code].action}`).join('\n'),
    };
  },
};

export const pluginFindings: Catalog<typeof en> = { en, ja, zh };
