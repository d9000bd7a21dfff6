import * as v from 'valibot';
import { NO_CALL_CAUSES } from '../../clients/client.ts';
import { CLIENTS } from '../../clients/index.ts';
import { FAILURE_REASONS } from '../../clients/logs/app-log.ts';
import { text } from '../../model/text-kinds.ts';
import { en, ja, zh } from '../client-phrases.ts';
import { defineFinding } from '../define-finding.ts';

const attemptFailed = defineFinding('client.attempt-failed', () => ({
  details: v.object({ reason: v.picklist(FAILURE_REASONS), at: text('time') }),
  en: {
    report(f, w) {
      const [what, ifAgain] = {
        'not-found': [
          ': the program to start was not found',
          'see whether security software has blocked or removed that program',
        ],
        closed: [
          ': the connection closed unexpectedly',
          'see whether security software is blocking Studio or narraleaf',
        ],
        'timed-out': [
          ': no answer came in time',
          'see whether security software or a proxy is holding the connection up',
        ],
        'token-refused': [': its token was refused', 'look in the app for a "narraleaf" server with an old token'],
        unreachable: [
          ': it could not reach Studio',
          'see whether a proxy, VPN or sandbox keeps the app from 127.0.0.1',
        ],
        unknown: ['', "the app's list of MCP servers shows the error"],
      }[f.details.reason];
      return {
        summary: `${en.who(f)}'s own log says that its last connection failed (${w.ago(f.details.at)})${what}`,
        remedy: `With Studio open, quit ${en.who(f)} completely and open it again\nIf it fails again, ${ifAgain}`,
      };
    },
    explain: (cli) => ({
      title: "The agent app's last connection failed",
      meaning:
        "No fault was found in its settings, but the app's own log says that its last connection to Studio failed, and none has succeeded since.",
      action: `With Studio open, quit the app completely and open it again. If it still fails, give the error in its list of MCP servers to ${cli('explain')}.`,
    }),
  },
  ja: {
    report(f, w) {
      const [what, ifAgain] = {
        'not-found': [
          '。起動するプログラムが見つかりませんでした',
          'セキュリティソフトがそのプログラムをブロックしたり削除したりしていないか確認してください',
        ],
        closed: [
          '。接続が途中で切れました',
          'セキュリティソフトが Studio や narraleaf をブロックしていないか確認してください',
        ],
        'timed-out': [
          '。時間内に応答がありませんでした',
          'セキュリティソフトやプロキシが接続を止めていないか確認してください',
        ],
        'token-refused': [
          '。トークンが拒否されました',
          '古いトークンのままの「narraleaf」サーバーがアプリ内に残っていないか確認してください',
        ],
        unreachable: [
          '。Studio までたどり着けませんでした',
          'プロキシ、VPN、サンドボックスが 127.0.0.1 への接続を妨げていないか確認してください',
        ],
        unknown: ['', 'アプリの MCP サーバー一覧でエラーの内容を確認してください'],
      }[f.details.reason];
      return {
        summary: `${ja.who(f)} は、前回（${w.ago(f.details.at)}）の接続に失敗しています${what}`,
        remedy: `Studio を開いたまま、${ja.who(f)} を完全に終了して開き直してください\nまた失敗するときは、${ifAgain}`,
      };
    },
    explain: (cli) => ({
      title: 'エージェントアプリの前回の接続が失敗しています',
      meaning:
        '設定に誤りは見つかりませんが、アプリ自身のログによると Studio への前回の接続は失敗し、その後も成功していません。',
      action: `Studio を開いたまま、アプリを完全に終了して開き直してください。それでも失敗するときは、MCP サーバー一覧に出るエラーを ${cli('explain')} に渡してください。`,
    }),
  },
  zh: {
    report(f, w) {
      const [what, ifAgain] = {
        'not-found': ['：找不到要启动的程序', '请检查安全软件是否拦截或删除了那个程序'],
        closed: ['：连接意外中断', '请检查安全软件是否拦截了 Studio 或 narraleaf'],
        'timed-out': ['：一直等不到响应', '请检查安全软件或代理是否拦住了连接'],
        'token-refused': ['：令牌被拒绝', '请检查应用里是否还有使用旧令牌的“narraleaf”服务器'],
        unreachable: ['：连不上 Studio', '请检查代理、VPN 或沙箱是否挡住了 127.0.0.1'],
        unknown: ['', '请在应用的 MCP 服务器列表中查看错误信息'],
      }[f.details.reason];
      return {
        summary: `${zh.who(f)} 的日志显示，上次连接（${w.ago(f.details.at)}）失败了${what}`,
        remedy: `请保持 Studio 开着，彻底退出 ${zh.who(f)}，再重新打开\n如果仍然失败，${ifAgain}`,
      };
    },
    explain: (cli) => ({
      title: 'Agent 应用上次连接失败',
      meaning: '配置里没有发现错误，但应用自己的日志显示，它上次连接 Studio 失败了，之后也没有成功过。',
      action: `请在 Studio 开着时彻底退出应用，再重新打开。如果仍然失败，请把 MCP 服务器列表中的错误信息交给 ${cli('explain')}。`,
    }),
  },
}));

const noCalls = defineFinding('client.no-calls', () => ({
  details: v.object({ causes: v.array(v.picklist(NO_CALL_CAUSES)) }),
  en: {
    report({ details: { causes } }) {
      const checks = causes.map(
        (cause) =>
          ({
            'chat-mode': 'the chat is in agent mode',
            'tool-switches': '"narraleaf" is switched on among the chat\'s tools',
            model: 'the model can use tools',
          })[cause],
      );
      return {
        summary: 'No tool call has reached Studio yet',
        remedy: `Ask the agent which NarraLeaf project is open${checks.length > 0 ? `. If it cannot tell, check that ${en.list(checks)}` : ''}`,
      };
    },
    explain: () => ({
      title: 'The agent app has connected, but called no tool',
      meaning:
        "Studio's log shows the app connecting, but no tool call from it. That is normal until the agent is asked to do something in Studio.",
      action:
        'Ask the agent which NarraLeaf project is open. If it cannot tell, check that the chat is in agent mode, that "narraleaf" is switched on among its tools, and that the model can use tools.',
    }),
  },
  ja: {
    report({ details: { causes } }) {
      const checks = causes.map(
        (cause) =>
          ({
            'chat-mode': 'チャットがエージェントモードか',
            'tool-switches': 'チャットのツールで「narraleaf」がオンか',
            model: 'モデルがツールに対応しているか',
          })[cause],
      );
      return {
        summary: 'Studio にはつながっていますが、エージェントはまだ何も操作していません',
        remedy: `NarraLeaf でどのプロジェクトが開いているか、エージェントに聞いてみてください${checks.length > 0 ? `。答えられないときは、${ja.list(checks)}を確認してください` : ''}`,
      };
    },
    explain: () => ({
      title: 'エージェントアプリは接続済みですが、ツールを呼び出していません',
      meaning:
        'Studio のログに接続の記録はありますが、ツールの呼び出しはありません。Studio での作業をまだ頼んでいなければ、これで正常です。',
      action:
        'NarraLeaf でどのプロジェクトが開いているか、エージェントに聞いてみてください。答えられないときは、チャットがエージェントモードか、ツールの「narraleaf」がオンか、モデルがツールに対応しているかを確認してください。',
    }),
  },
  zh: {
    report({ details: { causes } }) {
      const checks = causes.map(
        (cause) =>
          ({
            'chat-mode': '对话处于 Agent 模式',
            'tool-switches': '对话的工具中已启用“narraleaf”',
            model: '模型支持调用工具',
          })[cause],
      );
      return {
        summary: '已经连上 Studio，但 Agent 还没有做过任何操作',
        remedy: `请问问 Agent，NarraLeaf 里打开的是哪个项目${checks.length > 0 ? `。如果它答不上来，请确认${zh.list(checks)}` : ''}`,
      };
    },
    explain: () => ({
      title: 'Agent 应用已连接，但还没有调用工具',
      meaning: 'Studio 的日志里有它连接的记录，但没有工具调用。如果还没让 Agent 在 Studio 里做事，这是正常的。',
      action:
        '请问问 Agent，NarraLeaf 里打开的是哪个项目。如果它答不上来，请确认对话处于 Agent 模式、工具中已启用“narraleaf”，并且模型支持调用工具。',
    }),
  },
}));

const restartNeeded = defineFinding('client.restart-needed', () => ({
  details: v.object({
    since: text('time'),
    /** The event that makes a restart necessary. `moved` means a new Studio port, and `entry` new app settings. */
    change: v.picklist(['started', 'moved', 'token-replaced', 'entry']),
  }),
  en: {
    report(f, w) {
      const { change, since } = f.details;
      const what = {
        started: 'Studio started',
        moved: 'Studio changed its port',
        'token-replaced': 'Studio changed its token',
        entry: 'its settings changed',
      }[change];
      if (f.status === 'warn') {
        return {
          summary: `Running since before ${what} (${w.ago(since)}), so it still uses the old ones`,
          remedy: `Quit ${en.who(f)} completely and open it again${staysInTray(f) ? '. Closing its window is not enough: quit it from its icon in the tray or menu bar' : ''}`,
        };
      }
      return {
        summary: `Not connected since ${what} (${w.ago(since)})`,
        remedy: f.clients?.length === 1 ? `If ${en.who(f)} is open, restart it` : 'Restart those that are open',
      };
    },
    explain: () => ({
      title: 'The agent app has not reconnected',
      meaning:
        'Its settings are right, but it has not connected since they changed, or since Studio started or changed its port or token. Most agent apps try only when they start.',
      action:
        'With Studio open, restart the agent app or reconnect it. Quit Claude Desktop from its icon in the tray or menu bar.',
    }),
  },
  ja: {
    report(f, w) {
      const { change, since } = f.details;
      const what = {
        started: 'Studio の起動',
        moved: 'Studio のポート変更',
        'token-replaced': 'Studio のトークン変更',
        entry: '設定の変更',
      }[change];
      if (f.status === 'warn') {
        return {
          summary: `${what}（${w.ago(since)}）より前から起動したままなので、古い設定で動いています`,
          remedy: `${ja.who(f)} を完全に終了して、開き直してください${staysInTray(f) ? '。ウィンドウを閉じるだけでは終了しません。通知領域かメニューバーのアイコンから終了してください' : ''}`,
        };
      }
      return {
        summary: `${what}（${w.ago(since)}）のあと、まだ接続していません`,
        remedy: `${ja.who(f)} を開いたままなら、再起動してください`,
      };
    },
    explain: () => ({
      title: 'エージェントアプリが接続し直していません',
      meaning:
        '設定は正しいのですが、設定の変更後、Studio の起動後、またはポートやトークンの変更後に一度も接続していません。多くのエージェントアプリは起動時にしか接続を試みません。',
      action:
        'Studio を開いたまま、エージェントアプリを再起動するか接続し直してください。Claude Desktop は、通知領域かメニューバーのアイコンから終了します。',
    }),
  },
  zh: {
    report(f, w) {
      const { change, since } = f.details;
      const what = {
        started: ' Studio 启动',
        moved: ' Studio 更改端口',
        'token-replaced': ' Studio 更换令牌',
        entry: '配置更改',
      }[change];
      if (f.status === 'warn') {
        return {
          summary: `${what.trim()}（${w.ago(since)}）之后它没有重启过，用的还是旧配置`,
          remedy: `请彻底退出 ${zh.who(f)}，再重新打开${staysInTray(f) ? '。只关闭窗口不够，要从托盘或菜单栏的图标退出' : ''}`,
        };
      }
      return {
        summary: `自${what}（${w.ago(since)}）以来，还没有连接过`,
        remedy: `如果 ${zh.who(f)} 正开着，请重启它`,
      };
    },
    explain: () => ({
      title: 'Agent 应用还没有重新连接',
      meaning:
        '配置是对的，但配置更改之后，或 Studio 启动、更换端口或令牌之后，它还没有连接过。多数 Agent 应用只在启动时尝试连接。',
      action: '请在 Studio 开着时重启 Agent 应用，或让它重新连接。Claude Desktop 要从托盘或菜单栏的图标退出。',
    }),
  },
}));

export const progressFindings = [restartNeeded, attemptFailed, noCalls] as const;

function staysInTray({ clients = [] }: { readonly clients?: readonly string[] }): boolean {
  return CLIENTS.some(({ id, process }) => process?.staysInTray && clients.includes(id));
}
