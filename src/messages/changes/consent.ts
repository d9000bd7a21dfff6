import type { Catalog } from '../../model/language.ts';

const en = {
  sharedFile: (file: string) => `${file} belongs to a project and may be shared with other people. Change it?`,
  namesake: (file: string) =>
    `${file} already has a server named narraleaf, which leads to another computer and not to Studio. Give that server up for Studio?`,
  skippedNamesake: (file: string) =>
    `Left the server named narraleaf in ${file} alone: it leads to another computer. To keep it beside Studio, rename it in that file.`,
  inlineToken: (client: string, source: string) =>
    `${client} takes its token from ${source}. Write Studio's current token into its settings file instead?`,
  skippedFile: (file: string) => `Left ${file} alone: it belongs to a project and may be shared with other people.`,
  skippedToken: (client: string, source: string) => `Left ${client} taking its token from ${source}.`,
  liftRule: (client: string, file: string, rule: string) =>
    `${rule} in ${file} keeps ${client} from using Studio's tools. Lift it for Studio?`,
  preApprove: (client: string) =>
    `Let ${client} use Studio's tools without asking you each time? Studio's own switches still decide what it may change.`,
  skippedRule: (file: string, rule: string) => `Left ${rule} in ${file} as it is: only you can lift it.`,
  skippedApproval: (client: string) => `Did not approve Studio's tools in ${client}: only you can.`,
  needsTerminal: 'To be asked about it, run this again in a terminal, without --yes.',
};

const ja: typeof en = {
  sharedFile: (file) => `${file} はプロジェクトのファイルで、ほかの人と共有されているかもしれません。変更しますか？`,
  namesake: (file) =>
    `${file} には narraleaf という名前のサーバーがすでにあり、接続先は Studio ではなく別のコンピューターです。このサーバーをやめて、Studio に接続しますか？`,
  skippedNamesake: (file) =>
    `${file} の narraleaf というサーバーは、接続先が別のコンピューターのため、変更していません。Studio と両方使うには、そのファイルでサーバーの名前を変えてください。`,
  inlineToken: (client, source) =>
    `${client} はトークンを ${source} から読み込んでいます。代わりに、Studio の現在のトークンを設定ファイルに直接書き込みますか？`,
  skippedFile: (file) => `${file} はプロジェクトのファイルで、共有されているかもしれないため、変更していません。`,
  skippedToken: (client, source) => `${client} は、引き続きトークンを ${source} から読み込みます。`,
  liftRule: (client, file, rule) =>
    `${file} の ${rule} のため、${client} は Studio のツールを使えません。Studio についてはこれを解除しますか？`,
  preApprove: (client) =>
    `${client} は、Studio を操作するたびに許可を求めてきます。この確認を省きますか？ 省いても、Studio 側で許可していない操作はできません。`,
  skippedRule: (file, rule) => `${file} の ${rule} は変更していません。解除できるのはご本人だけです。`,
  skippedApproval: (client) => `${client} で Studio のツールを承認していません。承認できるのはご本人だけです。`,
  needsTerminal: '変更するには、ターミナルで --yes を付けずにもう一度実行し、質問に答えてください。',
};

const zh: typeof en = {
  sharedFile: (file) => `${file} 属于某个项目，可能与他人共享。要修改它吗？`,
  namesake: (file) =>
    `${file} 中已有一个名为 narraleaf 的服务器，它连接的是另一台电脑，而不是 Studio。要放弃这个服务器，改为连接 Studio 吗？`,
  skippedNamesake: (file) =>
    `未改动 ${file} 中名为 narraleaf 的服务器：它连接的是另一台电脑。如果想同时使用它和 Studio，请在该文件中给它改名。`,
  inlineToken: (client, source) =>
    `${client} 从 ${source} 读取令牌。要改为把 Studio 当前的令牌直接写入它的配置文件吗？`,
  skippedFile: (file) => `未改动 ${file}：它属于某个项目，可能与他人共享。`,
  skippedToken: (client, source) => `${client} 仍从 ${source} 读取令牌。`,
  liftRule: (client, file, rule) => `${file} 中的 ${rule} 使 ${client} 无法使用 Studio 的工具。要为 Studio 解除它吗？`,
  preApprove: (client) =>
    `${client} 每次操作 Studio 前都会问你。要省去这一步吗？你在 Studio 里没允许的事，它仍然做不了。`,
  skippedRule: (file, rule) => `未改动 ${file} 中的 ${rule}：只有你本人才能解除。`,
  skippedApproval: (client) => `未在 ${client} 中批准 Studio 的工具：只有你本人才能批准。`,
  needsTerminal: '如需修改，请在终端中不带 --yes 重新运行，并回答提问。',
};

export const consentMessages: Catalog<typeof en> = { en, ja, zh };
