import * as v from 'valibot';
import { text } from '../../model/text-kinds.ts';
import { commonSteps } from '../common-steps.ts';
import { defineFinding } from '../define-finding.ts';

const MOVE_PORT = 'port --set auto';

const portInUse = defineFinding('port.in-use', () => ({
  details: v.object({
    port: v.number(),
    pid: v.optional(v.number()),
    name: v.optional(text('program')),
    rule: v.optional(
      v.object({
        listenAddress: text('host'),
        listenPort: v.number(),
        connectAddress: text('host'),
        connectPort: v.number(),
      }),
    ),
  }),
  en: {
    report: ({ details: { port, pid, name, rule } }, { cli }) => {
      const holder = rule
        ? `a Windows port forwarding rule (netsh portproxy, to ${rule.connectAddress}:${rule.connectPort})`
        : `${name ?? 'another program'}${pid === undefined ? '' : ` (PID ${pid})`}`;
      return {
        summary: `Studio cannot use port ${port}, because ${holder} is using it`,
        remedy: `Move Studio and your agent apps to a free port: ${cli(MOVE_PORT)}`,
      };
    },
    explain: (cli) => ({
      title: "Another program has Studio's port",
      meaning: 'Only one program can listen on a port, and Studio does not pick another by itself.',
      action: `See which program it is, and close it if you can: ${cli('port')}\nOr move Studio and your agent apps to a free port: ${cli('port --set auto')}`,
    }),
  },
  ja: {
    report: ({ details: { port, pid, name, rule } }, { cli }) => {
      const holder = rule
        ? `Windows のポート転送ルール（netsh portproxy、転送先 ${rule.connectAddress}:${rule.connectPort}）`
        : `${name ? `「${name}」` : 'ほかのプログラム'}${pid === undefined ? '' : `（PID ${pid}）`}`;
      return {
        summary: `${holder}がポート ${port} を使っているため、Studio が使えません`,
        remedy: `Studio とエージェントアプリを、空いているポートへまとめて移してください：${cli(MOVE_PORT)}`,
      };
    },
    explain: (cli) => ({
      title: 'Studio のポートをほかのプログラムが使っています',
      meaning:
        '1 つのポートで待ち受けられるのは 1 つのプログラムだけです。Studio が自動で別のポートを選ぶことはありません。',
      action: `どのプログラムかを調べ、閉じてよければ閉じてください：${cli('port')}\n閉じられない場合は、${commonSteps.ja.movePort(cli)}`,
    }),
  },
  zh: {
    report: ({ details: { port, pid, name, rule } }, { cli }) => {
      const holder = rule
        ? `一条 Windows 端口转发规则（netsh portproxy，转发到 ${rule.connectAddress}:${rule.connectPort}）`
        : `${name ? `“${name}”` : '其他程序'}${pid === undefined ? '' : `（PID ${pid}）`}`;
      return {
        summary: `端口 ${port} 已被${holder}占用，Studio 无法使用`,
        remedy: `把 Studio 和 Agent 应用一起换到空闲端口：${cli(MOVE_PORT)}`,
      };
    },
    explain: (cli) => ({
      title: 'Studio 的端口被其他程序占用了',
      meaning: '一个端口只能由一个程序监听，而 Studio 不会自己换端口。',
      action: `看看是哪个程序，能关就关掉：${cli('port')}\n如果不能关，${commonSteps.zh.movePort(cli)}`,
    }),
  },
}));

const portReserved = defineFinding('port.reserved', () => ({
  details: v.object({ port: v.number(), range: v.optional(v.object({ start: v.number(), end: v.number() })) }),
  en: {
    report: ({ details: { port, range } }, { cli }) => ({
      summary: range
        ? `Studio cannot use port ${port}, because Windows has reserved ${range.start}-${range.end}, usually for Hyper-V, WSL or Docker`
        : `Studio cannot use port ${port}, because the system does not allow it`,
      remedy: `Move Studio and your agent apps to a free port: ${cli(MOVE_PORT)}`,
    }),
    explain: (cli) => ({
      title: "The system has reserved Studio's port",
      meaning:
        'Windows sets blocks of ports aside for Hyper-V, WSL and Docker, and no program may listen on them. There is nothing to close.',
      action: commonSteps.en.movePort(cli),
    }),
  },
  ja: {
    report: ({ details: { port, range } }, { cli }) => ({
      summary: range
        ? `Windows が ${range.start}〜${range.end} を予約しているため、Studio がポート ${port} を使えません（多くは Hyper-V、WSL、Docker による予約です）`
        : `システムが許可しないため、Studio がポート ${port} を使えません`,
      remedy: `Studio とエージェントアプリを、空いているポートへまとめて移してください：${cli(MOVE_PORT)}`,
    }),
    explain: (cli) => ({
      title: 'Studio のポートをシステムが予約しています',
      meaning:
        'Windows は Hyper-V、WSL、Docker のためにポートをまとめて確保し、その範囲はどのプログラムも使えません。何かを閉じても解決しません。',
      action: commonSteps.ja.movePort(cli),
    }),
  },
  zh: {
    report: ({ details: { port, range } }, { cli }) => ({
      summary: range
        ? `Windows 保留了 ${range.start}-${range.end}（通常是留给 Hyper-V、WSL 或 Docker），Studio 无法使用端口 ${port}`
        : `系统不允许 Studio 使用端口 ${port}`,
      remedy: `把 Studio 和 Agent 应用一起换到空闲端口：${cli(MOVE_PORT)}`,
    }),
    explain: (cli) => ({
      title: 'Studio 的端口被系统保留了',
      meaning: 'Windows 会为 Hyper-V、WSL 和 Docker 成段地保留端口，任何程序都不能使用，关闭程序也没有用。',
      action: commonSteps.zh.movePort(cli),
    }),
  },
}));

export const portTakenFindings = [portInUse, portReserved] as const;
