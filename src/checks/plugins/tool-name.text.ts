import * as v from 'valibot';
import { text } from '../../model/text-kinds.ts';
import { defineFinding } from '../define-finding.ts';

const pluginNoTools = defineFinding('plugin.no-tools', () => ({
  details: v.object({ plugin: text('plugin') }),
  en: {
    report: ({ details: { plugin } }) => ({
      summary: `The plugin ${plugin} is installed, but has no tools for agents`,
      remedy: 'See whether a newer version of the plugin has them',
    }),
    explain: () => ({
      title: 'The plugin has no tools for agents',
      meaning: 'The plugin is installed, but this version of it gives agents nothing to call.',
      action: 'See whether a newer version of the plugin has agent tools.',
    }),
  },
  ja: {
    report: ({ details: { plugin } }) => ({
      summary: `プラグイン ${plugin} はインストールされていますが、エージェント用のツールがありません`,
      remedy: '新しいバージョンのプラグインにツールがあるか確かめてください',
    }),
    explain: () => ({
      title: 'プラグインにエージェント用のツールがありません',
      meaning: 'プラグインはインストールされていますが、このバージョンにはエージェントが呼び出せるものがありません。',
      action: '新しいバージョンのプラグインにエージェント用のツールがあるか確かめてください。',
    }),
  },
  zh: {
    report: ({ details: { plugin } }) => ({
      summary: `插件 ${plugin} 已安装，但没有供 Agent 使用的工具`,
      remedy: '请看看该插件的新版本是否提供',
    }),
    explain: () => ({
      title: '该插件没有供 Agent 使用的工具',
      meaning: '插件已安装，但这个版本没有可供 Agent 调用的功能。',
      action: '请看看该插件的新版本是否提供 Agent 工具。',
    }),
  },
}));

const toolUnknown = defineFinding('tool.unknown', () => ({
  details: v.object({ plugin: v.optional(text('plugin')), similar: v.array(text('tool')) }),
  en: {
    report: ({ details: { plugin, similar } }, { cli }) => ({
      summary: plugin
        ? `The plugin ${plugin} offers no tool by that name`
        : 'Studio has no tool or plugin by that name',
      remedy: similar.length > 0 ? `Did you mean ${similar.join(' or ')}?` : `To see what there is: ${cli('tools')}`,
    }),
    explain: (cli) => ({
      title: 'No tool or plugin has that name',
      meaning: "The name is neither in Studio's list of tools nor among the installed plugins.",
      action: `Compare it with the list: ${cli('tools')}`,
    }),
  },
  ja: {
    report: ({ details: { plugin, similar } }, { cli }) => ({
      summary: plugin
        ? `プラグイン ${plugin} に、その名前のツールはありません`
        : 'その名前のツールやプラグインは Studio にありません',
      remedy: similar.length > 0 ? `${similar.join('、')} のことですか？` : `一覧を見るには：${cli('tools')}`,
    }),
    explain: (cli) => ({
      title: 'その名前のツールやプラグインはありません',
      meaning: 'Studio のツール一覧にも、インストール済みのプラグインにも、その名前はありません。',
      action: `一覧と見比べてください：${cli('tools')}`,
    }),
  },
  zh: {
    report: ({ details: { plugin, similar } }, { cli }) => ({
      summary: plugin ? `插件 ${plugin} 没有这个名称的工具` : 'Studio 中没有这个名称的工具或插件',
      remedy: similar.length > 0 ? `你要找的是 ${similar.join(' 或 ')} 吗？` : `查看现有的工具：${cli('tools')}`,
    }),
    explain: (cli) => ({
      title: '没有这个名称的工具或插件',
      meaning: 'Studio 的工具列表和已安装的插件中都没有这个名称。',
      action: `请对照列表：${cli('tools')}`,
    }),
  },
}));

export const toolNameFindings = [pluginNoTools, toolUnknown] as const;
