import * as v from 'valibot';
import { text } from '../../model/text-kinds.ts';
import { defineFinding } from '../define-finding.ts';

const USE_BRIDGE = 'setup --transport stdio';

const networkUnreachable = defineFinding('network.unreachable', () => ({
  /** `bridge` is true if every client is set up for Studio's stdio server, which works from WSL when HTTP does not. */
  details: v.object({
    reason: v.picklist(['wsl', 'container', 'sandbox']),
    networking: v.optional(text('term')),
    bridge: v.optional(v.boolean()),
  }),
  en: {
    report: ({ details: { reason, bridge } }, { cli }) =>
      ({
        wsl: {
          summary:
            'Studio could not be checked from WSL, which has a network of its own and cannot reach 127.0.0.1 on Windows',
          remedy: bridge
            ? "Your agent apps here use Studio's bridge, which is not affected. To check Studio itself, run this on Windows"
            : `Connect agent apps in WSL through Studio's bridge: ${cli(USE_BRIDGE)}\nTo check Studio itself, run this on Windows`,
        },
        container: {
          summary:
            'Studio could not be checked from this dev container. It only accepts programs on its own computer, outside any container',
          remedy: 'Run the agent app, and this check, directly on the computer that runs Studio',
        },
        sandbox: {
          summary: 'Studio could not be checked, because this is running in a sandbox that blocks connections',
          remedy: 'Run this in an ordinary terminal, or let the agent run it outside its sandbox',
        },
      })[reason],
    explain: (cli) => ({
      title: 'Studio cannot be reached from here',
      meaning:
        'WSL, a dev container or a sandbox has a network of its own, and Studio listens only on the computer itself. It may well be running.',
      action: `Run the agent app, and this tool, directly on the computer.\nUnder WSL, the bridge gets through: ${cli('setup --transport stdio')}`,
    }),
  },
  ja: {
    report: ({ details: { reason, bridge } }, { cli }) =>
      ({
        wsl: {
          summary:
            'WSL のネットワークは Windows と別になっていて 127.0.0.1 に届かないため、Studio を確認できませんでした',
          remedy: bridge
            ? 'ここのエージェントアプリは Studio のブリッジを使うので影響ありません。Studio 自体を調べるには、Windows 側で実行してください'
            : `WSL のエージェントアプリは、Studio のブリッジでつないでください：${cli(USE_BRIDGE)}\nStudio 自体を調べるには、Windows 側で実行してください`,
        },
        container: {
          summary:
            '開発コンテナーの中からは Studio を確認できませんでした。Studio は、同じパソコンのコンテナー外からの接続だけを受け付けます',
          remedy: 'エージェントアプリもこの診断も、Studio を動かしているパソコンで直接実行してください',
        },
        sandbox: {
          summary: '通信が制限されたサンドボックスの中で実行されているため、Studio を確認できませんでした',
          remedy: '通常のターミナルで実行するか、エージェントにサンドボックスの外での実行を許可してください',
        },
      })[reason],
    explain: (cli) => ({
      title: 'ここからは Studio に届きません',
      meaning:
        'WSL、開発コンテナー、サンドボックスは独自のネットワークを持ち、Studio はパソコン本体でしか待ち受けません。Studio 自体は動いているかもしれません。',
      action: `エージェントアプリとこのツールを、パソコン本体で直接実行してください。\nWSL ならブリッジでつながります：${cli('setup --transport stdio')}`,
    }),
  },
  zh: {
    report: ({ details: { reason, bridge } }, { cli }) =>
      ({
        wsl: {
          summary: 'WSL 有自己独立的网络，连不到 Windows 的 127.0.0.1，因此无法检查 Studio',
          remedy: bridge
            ? '这里的 Agent 应用使用 Studio 的桥接程序，不受影响。要检查 Studio 本身，请在 Windows 中运行'
            : `请让 WSL 里的 Agent 应用通过 Studio 的桥接程序连接：${cli(USE_BRIDGE)}\n要检查 Studio 本身，请在 Windows 中运行`,
        },
        container: {
          summary: '在开发容器里无法检查 Studio。它只接受同一台电脑上、容器之外的程序连接',
          remedy: '请直接在运行 Studio 的电脑上使用 Agent 应用并运行本检查',
        },
        sandbox: {
          summary: '当前运行在禁止联网的沙盒里，因此无法检查 Studio',
          remedy: '请在普通终端里运行，或允许 Agent 在沙盒之外运行',
        },
      })[reason],
    explain: (cli) => ({
      title: '从这里访问不到 Studio',
      meaning: 'WSL、开发容器和沙盒各有自己的网络，而 Studio 只在电脑本机上监听。它本身可能运行正常。',
      action: `请直接在电脑本机上运行 Agent 应用和本工具。\n在 WSL 中可以通过桥接程序连接：${cli('setup --transport stdio')}`,
    }),
  },
}));

export const reachFindings = [networkUnreachable] as const;
