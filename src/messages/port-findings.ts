import type { Catalog } from '../model/language.ts';
import type { FindingTexts } from './finding-text.ts';

const MOVE = 'port --set auto';

const en: FindingTexts<'port.in-use' | 'port.reserved' | 'port.at-risk'> = {
  'port.in-use': ({ details: { port, pid, name, rule } }, { cli }) => {
    const holder = rule
      ? `a Windows port forwarding rule (netsh portproxy, to ${rule.connectAddress}:${rule.connectPort})`
      : `${name ?? 'another program'}${pid === undefined ? '' : ` (PID ${pid})`}`;
    return {
      summary: `Studio cannot use port ${port}, because ${holder} is using it`,
      remedy: `Move Studio and your agent apps to a free port: ${cli(MOVE)}`,
    };
  },
  'port.reserved': ({ details: { port, range } }, { cli }) => ({
    summary: range
      ? `Studio cannot use port ${port}, because Windows has reserved ${range.start}-${range.end}, usually for Hyper-V, WSL or Docker`
      : `Studio cannot use port ${port}, because the system does not allow it`,
    remedy: `Move Studio and your agent apps to a free port: ${cli(MOVE)}`,
  }),
  'port.at-risk': ({ details: { port, range } }, { cli }) => ({
    summary: range
      ? `Port ${port} works now, but Windows may reserve any port in ${range.start}-${range.end} at a restart`
      : `Some agent apps refuse to connect to port ${port}, which web standards block`,
    remedy: `To move to a safe port: ${cli(MOVE)}`,
  }),
};

const ja: typeof en = {
  'port.in-use': ({ details: { port, pid, name, rule } }, { cli }) => {
    const holder = rule
      ? `Windows のポート転送ルール（netsh portproxy、転送先 ${rule.connectAddress}:${rule.connectPort}）`
      : `${name ? `「${name}」` : 'ほかのプログラム'}${pid === undefined ? '' : `（PID ${pid}）`}`;
    return {
      summary: `${holder}がポート ${port} を使っているため、Studio が使えません`,
      remedy: `Studio とエージェントアプリを、空いているポートへまとめて移してください：${cli(MOVE)}`,
    };
  },
  'port.reserved': ({ details: { port, range } }, { cli }) => ({
    summary: range
      ? `Windows が ${range.start}〜${range.end} を予約しているため、Studio がポート ${port} を使えません（多くは Hyper-V、WSL、Docker による予約です）`
      : `システムが許可しないため、Studio がポート ${port} を使えません`,
    remedy: `Studio とエージェントアプリを、空いているポートへまとめて移してください：${cli(MOVE)}`,
  }),
  'port.at-risk': ({ details: { port, range } }, { cli }) => ({
    summary: range
      ? `ポート ${port} は今は使えますが、${range.start}〜${range.end} のポートは再起動のたびに Windows に予約されるおそれがあります`
      : `ポート ${port} は Web の標準で禁止されているため、接続できないエージェントアプリがあります`,
    remedy: `安全なポートへ移すには：${cli(MOVE)}`,
  }),
};

const zh: typeof en = {
  'port.in-use': ({ details: { port, pid, name, rule } }, { cli }) => {
    const holder = rule
      ? `一条 Windows 端口转发规则（netsh portproxy，转发到 ${rule.connectAddress}:${rule.connectPort}）`
      : `${name ? `“${name}”` : '其他程序'}${pid === undefined ? '' : `（PID ${pid}）`}`;
    return {
      summary: `端口 ${port} 已被${holder}占用，Studio 无法使用`,
      remedy: `把 Studio 和 Agent 应用一起换到空闲端口：${cli(MOVE)}`,
    };
  },
  'port.reserved': ({ details: { port, range } }, { cli }) => ({
    summary: range
      ? `Windows 保留了 ${range.start}-${range.end}（通常是留给 Hyper-V、WSL 或 Docker），Studio 无法使用端口 ${port}`
      : `系统不允许 Studio 使用端口 ${port}`,
    remedy: `把 Studio 和 Agent 应用一起换到空闲端口：${cli(MOVE)}`,
  }),
  'port.at-risk': ({ details: { port, range } }, { cli }) => ({
    summary: range
      ? `端口 ${port} 目前可用，但每次重启时 Windows 都可能保留 ${range.start}-${range.end} 之间的端口`
      : `端口 ${port} 被 Web 标准禁用，有些 Agent 应用会拒绝连接`,
    remedy: `换到安全的端口：${cli(MOVE)}`,
  }),
};

export const portFindings: Catalog<typeof en> = { en, ja, zh };
