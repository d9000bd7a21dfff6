import type { Catalog } from '../model/language.ts';

const en = {
  switchedOff: 'The NarraLeaf Studio extension is switched off in Claude Desktop',
  switchOn: 'In Claude Desktop, open Settings → Extensions and switch NarraLeaf Studio on',
  reinstall: (app: string) =>
    `Get the newest version of the NarraLeaf extension or plugin, install it in ${app} again, then restart ${app}`,
  replace: (app: string, command: string) =>
    `Remove the NarraLeaf extension or plugin from ${app}, then run ${command}`,
  noSecondEntry: (app: string) =>
    `${app} has NarraLeaf as an extension or plugin, so no second connection is added. To connect another way, first remove it in ${app}.`,
  extensionStays:
    'The NarraLeaf Studio extension stays in Claude Desktop. To remove it, open Settings → Extensions there, choose NarraLeaf Studio, and uninstall it.',
  pluginStays: (app: string, plugin: string) =>
    `"${plugin}" stays in ${app}, and connects it to Studio. To remove it, uninstall it from the plugins or extensions of ${app}.`,
};

const ja: typeof en = {
  switchedOff: 'Claude Desktop で、拡張機能「NarraLeaf Studio」がオフになっています',
  switchOn: 'Claude Desktop の「設定」→「拡張機能」を開き、NarraLeaf Studio をオンにしてください',
  reinstall: (app) => `NarraLeaf の拡張機能（プラグイン）の最新版を ${app} に入れ直し、${app} を再起動してください`,
  replace: (app, command) => `${app} から NarraLeaf の拡張機能（プラグイン）を削除し、${command} を実行してください`,
  noSecondEntry: (app) =>
    `${app} には NarraLeaf の拡張機能（プラグイン）が入っているので、接続設定は追加しません。別の方法でつなぐときは、先に ${app} でそれを削除してください。`,
  extensionStays:
    'Claude Desktop の拡張機能「NarraLeaf Studio」は残ります。削除するには、Claude Desktop の「設定」→「拡張機能」で NarraLeaf Studio を選び、アンインストールしてください。',
  pluginStays: (app, plugin) =>
    `${app} を Studio につないでいる「${plugin}」は残ります。削除するには、${app} のプラグイン（拡張機能）の一覧からアンインストールしてください。`,
};

const zh: typeof en = {
  switchedOff: 'Claude Desktop 中的“NarraLeaf Studio”扩展已关闭',
  switchOn: '请在 Claude Desktop 中打开“设置”（Settings）→“扩展”（Extensions），开启 NarraLeaf Studio',
  reinstall: (app) => `请在 ${app} 中重新安装最新版的 NarraLeaf 扩展（插件），然后重启 ${app}`,
  replace: (app, command) => `请先从 ${app} 中移除 NarraLeaf 扩展（插件），再运行 ${command}`,
  noSecondEntry: (app) =>
    `${app} 已装有 NarraLeaf 扩展（插件），所以不再添加连接配置。如果想换一种方式连接，请先在 ${app} 中移除它。`,
  extensionStays:
    'Claude Desktop 中的“NarraLeaf Studio”扩展会保留。如需移除，请在 Claude Desktop 的“设置”（Settings）→“扩展”（Extensions）中选择 NarraLeaf Studio 并卸载。',
  pluginStays: (app, plugin) =>
    `把 ${app} 连到 Studio 的“${plugin}”会保留。如需移除，请在 ${app} 的插件（扩展）列表中卸载它。`,
};

export const extensionMessages: Catalog<typeof en> = { en, ja, zh };
