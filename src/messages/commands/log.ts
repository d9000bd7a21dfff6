import type { Catalog } from '../../model/language.ts';
import { plural } from '../plural.ts';
import { labels } from '../studio/labels.ts';
import { explainMessages } from './explain.ts';

const en = {
  source: (file: string, older: number) => (older > 0 ? `${file} and ${older} older` : file),
  span: (from: string, to: string) => `${from} to ${to}`,
  calls: (calls: number, refused: number) => `${plural(calls, 'call')}, ${refused} refused`,
  empty: 'The log is empty',
  emptySince: (time: string) => `Nothing has been logged since ${time}`,
  noRefusals: 'Studio refused no call. (It does not log an agent that fails to connect.)',
  needYou: explainMessages.en.codeGroups.author,
  others: 'Refusals that the agent deals with, or that are over',
  endpoint: 'The connection',
  times: (count: number) => (count === 1 ? 'once' : `${count} times`),
  last: (ago: string, time: string) => `latest ${ago} (${time})`,
  cleared: ' (resolved)',
  repeats: ' (keeps repeating)',
  stuck: 'The agent may be stuck. Stop it, and ask what it is trying to do.',
  unknownCode: 'A code that this tool does not know',
  readAgentLog: `Read that row's message in Studio's ${labels.en.agentLog}.`,
  events: {
    'start-failed': (port: string) => `Studio could not start listening on ${port ? `port${port}` : 'its port'}`,
    'move-failed': (port: string) => `Studio stayed where it was, as it could not use port${port}`,
    moved: (port: string) => `Studio moved to ${port ? `port${port}` : 'another port'}`,
    'token-replaced': () => 'The access token was regenerated',
  },
  causes: { 'in-use': ': another program had it', reserved: ': the system had reserved it', other: '' },
  checkPort: (command: string) => `To see whether that is still so: ${command}`,
  updateAgents: (command: string) =>
    `No agent has connected since. Those set up earlier need the new setting, unless they use the bridge or the relay: ${command}`,
  unreadableLines: (count: number) => `${plural(count, 'line')} could not be understood.`,
  badSince:
    '--since takes a length of time, such as 30m, 2h or 7d, or a date with the year first, such as 2026-11-21 or "2026-11-21 09:15".',
  noLog: (folder: string) =>
    `Studio has no log in ${folder}.\nOpen Studio once, or name its profile with --user-data-dir, or name an exported ${labels.en.agentLog}.`,
  noFile: (path: string) => `There is no log at ${path}.\nCheck the path, or leave it out to read Studio's own log.`,
  notALog: (path: string) =>
    `${path} is not a Studio log.\nName main.log, or the .jsonl file that "${labels.en.exportLog}" in the ${labels.en.agentLog} saves. Unpack an archive first, and save a copy as UTF-8.`,
  tooLarge: (path: string, limit: number) =>
    `The log at ${path} is over the limit of ${limit} MiB.\nName one smaller file, or a copy of its end.`,
  unreadable: (path: string, code: string) =>
    `${path} could not be read (${code}).\nCheck that your account may read it, or name a copy.`,
};

const ja: typeof en = {
  source: (file, older) => (older > 0 ? `${file} と、それ以前の ${older} ファイル` : file),
  span: (from, to) => `${from} から ${to} まで`,
  calls: (calls, refused) => `呼び出し ${calls} 件、うち拒否 ${refused} 件`,
  empty: 'ログは空です',
  emptySince: (time) => `${time} 以降の記録はありません`,
  noRefusals: '拒否された呼び出しはありません（接続自体に失敗したエージェントは記録されません）。',
  needYou: explainMessages.ja.codeGroups.author,
  others: 'エージェントが自分で対処する拒否と、解消済みの拒否',
  endpoint: '接続',
  times: (count) => `${count} 回`,
  last: (ago, time) => `直近：${ago}（${time}）`,
  cleared: '（解消済み）',
  repeats: '（繰り返し起きています）',
  stuck: 'エージェントが行き詰まっているようです。いったん止めて、何をしようとしているのか聞いてください。',
  unknownCode: 'このツールが知らないコード',
  readAgentLog: `Studio の「${labels.ja.agentLog}」で、その行のメッセージを読んでください。`,
  events: {
    'start-failed': (port) => `Studio がポート${port && `${port} `}で待ち受けを始められませんでした`,
    'move-failed': (port) => `ポート${port} を使えなかったため、Studio は元のポートのままです`,
    moved: (port) => `Studio のポートが${port && `${port} に`}変わりました`,
    'token-replaced': () => 'アクセストークンが再生成されました',
  },
  causes: { 'in-use': '。ほかのプログラムが使用していました', reserved: '。システムが予約していました', other: '' },
  checkPort: (command) => `今も同じ状態かを調べるには：${command}`,
  updateAgents: (command) =>
    `その後、接続したエージェントはありません。以前に設定したものは、ブリッジかリレー経由でなければ更新が必要です：${command}`,
  unreadableLines: (count) => `読み取れない行が ${count} 行ありました。`,
  badSince:
    '--since には、30m、2h、7d のような長さか、2026-11-21、"2026-11-21 09:15" のような年から始まる日付を指定してください。',
  noLog: (folder) =>
    `${folder} に Studio のログがありません。\nStudio を一度開くか、--user-data-dir でプロファイルを指定するか、書き出した${labels.ja.agentLog}を指定してください。`,
  noFile: (path) => `${path} にログがありません。\nパスを確かめてください。省略すると Studio 自身のログを読みます。`,
  notALog: (path) =>
    `${path} は Studio のログではありません。\nmain.log か、${labels.ja.agentLog}の「${labels.ja.exportLog}」で保存した .jsonl ファイルを指定してください。圧縮ファイルは先に展開し、保存し直すときは UTF-8 にしてください。`,
  tooLarge: (path, limit) =>
    `${path} のログは上限の ${limit} MiB を超えています。\n小さいファイルを 1 つ指定するか、末尾だけをコピーして指定してください。`,
  unreadable: (path, code) =>
    `${path} を読めませんでした（${code}）。\n読み取り権限を確かめるか、コピーを指定してください。`,
};

const zh: typeof en = {
  source: (file, older) => (older > 0 ? `${file} 及更早的 ${older} 个文件` : file),
  span: (from, to) => `${from} 至 ${to}`,
  calls: (calls, refused) => `共 ${calls} 次调用，${refused} 次被拒绝`,
  empty: '日志是空的',
  emptySince: (time) => `${time} 之后没有记录`,
  noRefusals: 'Studio 没有拒绝任何调用（连接失败的 Agent 不会留下记录）。',
  needYou: explainMessages.zh.codeGroups.author,
  others: '由 Agent 处理或已经解除的拒绝',
  endpoint: '连接',
  times: (count) => `${count} 次`,
  last: (ago, time) => `最近一次：${ago}（${time}）`,
  cleared: '（已解除）',
  repeats: '（反复出现）',
  stuck: 'Agent 可能卡住了。请先让它停下，问问它想做什么。',
  unknownCode: '本工具不认识的代码',
  readAgentLog: `请在 Studio 的“${labels.zh.agentLog}”中查看那一行的消息。`,
  events: {
    'start-failed': (port) => `Studio 未能在端口${port && `${port} `}上开始监听`,
    'move-failed': (port) => `端口${port} 无法使用，Studio 仍留在原端口`,
    moved: (port) => (port ? `Studio 换到了端口${port}` : 'Studio 更换了端口'),
    'token-replaced': () => '访问令牌被重新生成',
  },
  causes: { 'in-use': '：当时被其他程序占用', reserved: '：当时被系统保留', other: '' },
  checkPort: (command) => `查看现在是否仍然如此：${command}`,
  updateAgents: (command) =>
    `此后还没有 Agent 连接过。之前配置的 Agent 如果没有使用桥接程序或中继，就需要更新：${command}`,
  unreadableLines: (count) => `有 ${count} 行无法识别。`,
  badSince: '--since 后面应是 30m、2h、7d 这样的时长，或 2026-11-21、"2026-11-21 09:15" 这样以年份开头的日期。',
  noLog: (folder) =>
    `${folder} 中没有 Studio 的日志。\n请先打开一次 Studio，或用 --user-data-dir 指定用户数据文件夹，或指定导出的 ${labels.zh.agentLog}。`,
  noFile: (path) => `${path} 处没有日志。\n请检查路径；省略路径则读取 Studio 自己的日志。`,
  notALog: (path) =>
    `${path} 不是 Studio 的日志。\n请指定 main.log，或在 ${labels.zh.agentLog}中用“${labels.zh.exportLog}”保存的 .jsonl 文件。压缩包请先解压；另存时请使用 UTF-8 编码。`,
  tooLarge: (path, limit) => `${path} 处的日志超过了 ${limit} MiB 的上限。\n请指定一个较小的文件，或只复制末尾部分。`,
  unreadable: (path, code) => `无法读取 ${path}（${code}）。\n请确认你的账户有读取权限，或指定一份副本。`,
};

export const logMessages: Catalog<typeof en> = { en, ja, zh };
