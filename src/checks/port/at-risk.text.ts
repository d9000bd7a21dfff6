import * as v from 'valibot';
import { commonSteps } from '../common-steps.ts';
import { defineFinding } from '../define-finding.ts';

const MOVE_PORT = 'port --set auto';

const portAtRisk = defineFinding('port.at-risk', () => ({
  details: v.object({
    port: v.number(),
    reason: v.picklist(['dynamic-range', 'fetch-refuses']),
    range: v.optional(v.object({ start: v.number(), end: v.number() })),
  }),
  en: {
    report: ({ details: { port, range } }, { cli }) => ({
      summary: range
        ? `Port ${port} works now, but Windows may reserve any port in ${range.start}-${range.end} at a restart`
        : `Some agent apps refuse to connect to port ${port}, which web standards block`,
      remedy: `To move to a safe port: ${cli(MOVE_PORT)}`,
    }),
    explain: (cli) => ({
      title: "Studio's port may stop working",
      meaning:
        'It works now, but Windows may reserve it after a restart, or some agent apps refuse to use that number.',
      action: commonSteps.en.movePort(cli),
    }),
  },
  ja: {
    report: ({ details: { port, range } }, { cli }) => ({
      summary: range
        ? `ポート ${port} は今は使えますが、${range.start}〜${range.end} のポートは再起動のたびに Windows に予約されるおそれがあります`
        : `ポート ${port} は Web の標準で禁止されているため、接続できないエージェントアプリがあります`,
      remedy: `安全なポートへ移すには：${cli(MOVE_PORT)}`,
    }),
    explain: (cli) => ({
      title: 'Studio のポートが使えなくなるおそれがあります',
      meaning:
        '今は使えていますが、再起動後に Windows が予約するかもしれない番号か、一部のエージェントアプリが接続を拒む番号です。',
      action: commonSteps.ja.movePort(cli),
    }),
  },
  zh: {
    report: ({ details: { port, range } }, { cli }) => ({
      summary: range
        ? `端口 ${port} 目前可用，但每次重启时 Windows 都可能保留 ${range.start}-${range.end} 之间的端口`
        : `端口 ${port} 被 Web 标准禁用，有些 Agent 应用会拒绝连接`,
      remedy: `换到安全的端口：${cli(MOVE_PORT)}`,
    }),
    explain: (cli) => ({
      title: 'Studio 的端口以后可能用不了',
      meaning: '现在能用，但重启后可能被 Windows 保留，或者有些 Agent 应用会拒绝连接这个端口号。',
      action: commonSteps.zh.movePort(cli),
    }),
  },
}));

export const portRiskFindings = [portAtRisk] as const;
