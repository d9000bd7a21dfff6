import type { clientDetails } from '../model/findings/client.ts';
import type { Catalog } from '../model/language.ts';
import type { Explanations } from './explanation.ts';

const en: Explanations<keyof typeof clientDetails> = (cli) => {
  const repair = `Run ${cli('doctor --fix')}, then restart the agent.`;
  return {
    'client.ok': {
      title: "The agent's settings are right",
      meaning: 'The entry that this agent application uses matches Studio.',
      action: 'If the agent still has no NarraLeaf tools, restart it while Studio is open.',
    },
    'client.not-configured': {
      title: 'The agent is not set up for Studio',
      meaning: 'The agent application has no entry for NarraLeaf, so it does not know that Studio exists.',
      action: `Run ${cli('setup')}, then restart the agent.`,
    },
    'client.port-mismatch': {
      title: 'The agent calls the wrong port',
      meaning:
        "Studio's port changed after the agent was set up, so nobody answers. An update of Studio can do this too: it moves the old default, 54080, to 47219.",
      action: repair,
    },
    'client.address-wrong': {
      title: "The agent's address for Studio is wrong",
      meaning:
        'Studio answers only at http://127.0.0.1:PORT/mcp, or at localhost. It refuses any other host name or path.',
      action: repair,
    },
    'client.token-stale': {
      title: "Studio does not accept the agent's token",
      meaning: 'The access token was regenerated after the agent was set up, or it was copied with a mistake.',
      action: repair,
    },
    'client.token-missing': {
      title: 'The agent sends no token',
      meaning: 'Its entry has no token, still has a placeholder, or takes the token from a variable that is not set.',
      action: repair,
    },
    'client.origin-header': {
      title: 'Studio takes the agent for a web page',
      meaning:
        'The request had an Origin header, as those from a browser do. Studio refuses them all, so that no website can reach your projects.',
      action: `If the agent runs in a browser, use one that is installed on this computer instead.\nIf the header is in the agent's settings, ${cli('doctor --fix')} removes it.`,
    },
    'client.legacy-sse': {
      title: 'The agent uses an older way to connect',
      meaning:
        'Its entry asks for HTTP+SSE, but Studio speaks only Streamable HTTP. The agent waits for ever, or gets HTTP 405.',
      action: repair,
    },
    'client.local-scope': {
      title: 'NarraLeaf works in one folder only',
      meaning: 'The entry was saved for a single folder. Claude Code does that unless it is added with --scope user.',
      action: `Run ${cli('doctor --fix')} to make it work everywhere.\nBy hand: run claude mcp remove narraleaf -s local in that folder, then ${cli('setup claude-code')}`,
    },
    'client.shadowed': {
      title: 'A wrong entry hides the right one',
      meaning: 'Your general entry is right, but some folder has an entry of its own, which is wrong and wins there.',
      action: `${repair} It asks before it changes a file that a project shares.`,
    },
    'client.entry-invalid': {
      title: 'The agent cannot use its entry',
      meaning:
        "The entry is not in the form that this application expects. It may have been copied from another application's instructions.",
      action: repair,
    },
    'client.entry-misplaced': {
      title: 'The entry is where the agent never looks',
      meaning:
        'There is an entry for NarraLeaf, but in a file, or under a heading, that this application does not read.',
      action: repair,
    },
    'client.config-unreadable': {
      title: 'The agent cannot read its settings file',
      meaning:
        'The file has a typing mistake, was cut short, or was saved in an encoding that the application does not read.',
      action: `Run ${cli('doctor --fix')}. It mends the file when the intent is clear, and otherwise names the line to correct.`,
    },
    'client.disabled': {
      title: 'NarraLeaf is switched off in the agent',
      meaning:
        'The entry is there, but it is disabled, blocked by a policy, or in a folder that the application does not trust.',
      action: `Run ${cli('doctor')} to see which setting does it, and change that in the agent application.`,
    },
    'client.restart-needed': {
      title: 'The agent has not reconnected',
      meaning:
        'Its settings are right, but it has not connected since Studio started or changed its port or token. Most agents try only when they start.',
      action: 'With Studio open, restart the agent or reconnect it.',
    },
    'client.token-exposed': {
      title: 'The token is in a file that git tracks',
      meaning:
        'The token travels with the repository, and a program on this computer that has it can work on your projects.',
      action: `Take the entry out of that file, and regenerate the access token in Studio's settings.\nThen run ${cli('setup')}`,
    },
    'client.unchecked': {
      title: "The agent's settings could not be checked",
      meaning:
        "Something needed for the comparison was out of sight, such as Studio's own settings or a value that a command supplies.",
      action: `Deal with any other finding first, then run ${cli('doctor')} again.`,
    },
    'client.cc-switch': {
      title: "CC Switch may rewrite the agent's settings",
      meaning: 'CC Switch keeps its own copy of these settings and writes it back, which can undo a repair.',
      action: 'Make the same change to the NarraLeaf entry in CC Switch.',
    },
    'bridge.executable-missing': {
      title: "The agent cannot start Studio's bridge",
      meaning:
        'The entry names a program that is gone. Studio was moved or reinstalled, or the path was a temporary one.',
      action: repair,
    },
    'bridge.user-data-dir': {
      title: 'The bridge may not start Studio',
      meaning:
        'With --user-data-dir in its entry, the bridge only looks for a Studio that already runs on that profile.',
      action: `Open Studio yourself before the agent, or have ${cli('doctor --fix')} remove the option.`,
    },
    'network.proxy': {
      title: 'A proxy stands between the agent and Studio',
      meaning: 'The agent sends even its calls to this computer through a proxy, and the token with them.',
      action: `Leave the proxy on, and add 127.0.0.1 to NO_PROXY. ${cli('doctor')} shows the exact value.`,
    },
  };
};

const ja: typeof en = (cli) => {
  const repair = `${cli('doctor --fix')} を実行してから、エージェントを再起動してください。`;
  return {
    'client.ok': {
      title: 'エージェントの設定は正しい状態です',
      meaning: 'このエージェントアプリが使う接続設定は、Studio と一致しています。',
      action: 'それでも NarraLeaf のツールが出てこないときは、Studio を開いたままエージェントを再起動してください。',
    },
    'client.not-configured': {
      title: 'エージェントに Studio の接続設定がありません',
      meaning: 'エージェントアプリに NarraLeaf が登録されていないため、Studio の存在を知りません。',
      action: `${cli('setup')} を実行してから、エージェントを再起動してください。`,
    },
    'client.port-mismatch': {
      title: 'エージェントが違うポートに接続しています',
      meaning:
        'エージェントの設定後に Studio のポートが変わったため、応答がありません。Studio の更新で、以前の既定値 54080 が 47219 に変わった場合もこうなります。',
      action: repair,
    },
    'client.address-wrong': {
      title: 'エージェントに設定された Studio のアドレスが違います',
      meaning:
        'Studio が応答するのは http://127.0.0.1:PORT/mcp（または localhost）だけです。ほかのホスト名やパスは拒否されます。',
      action: repair,
    },
    'client.token-stale': {
      title: 'エージェントのトークンを Studio が受け付けません',
      meaning: 'エージェントの設定後にアクセストークンが再生成されたか、写し間違いがあります。',
      action: repair,
    },
    'client.token-missing': {
      title: 'エージェントがトークンを送っていません',
      meaning: '接続設定にトークンがないか、記入例のままか、トークンを入れるはずの環境変数が設定されていません。',
      action: repair,
    },
    'client.origin-header': {
      title: 'Studio がエージェントを Web ページとみなしています',
      meaning:
        'リクエストに、ブラウザーが付ける Origin ヘッダーがありました。Web サイトからプロジェクトを守るため、Studio はこれをすべて拒否します。',
      action: `ブラウザー上で動くエージェントの場合は、このパソコンにインストールして使うものに替えてください。\nヘッダーが接続設定に書かれている場合は、${cli('doctor --fix')} で取り除けます。`,
    },
    'client.legacy-sse': {
      title: 'エージェントが古い接続方式を使っています',
      meaning:
        '接続設定は HTTP+SSE ですが、Studio が対応するのは Streamable HTTP だけです。待ち続けるか、HTTP 405 になります。',
      action: repair,
    },
    'client.local-scope': {
      title: 'NarraLeaf を使えるフォルダーが 1 つだけです',
      meaning:
        '接続設定が特定のフォルダー専用に保存されています。Claude Code では、--scope user なしで追加するとこうなります。',
      action: `${cli('doctor --fix')} を実行すると、どのフォルダーでも使えるようになります。\n手作業の場合は、そのフォルダーで claude mcp remove narraleaf -s local を実行し、続けて: ${cli('setup claude-code')}`,
    },
    'client.shadowed': {
      title: '誤った接続設定が、正しい設定より優先されています',
      meaning: '全体の設定は正しいのですが、あるフォルダーに専用の誤った設定があり、そこではそちらが使われます。',
      action: `${repair}プロジェクトで共有しているファイルは、変更する前に確認します。`,
    },
    'client.entry-invalid': {
      title: 'エージェントが接続設定を使えません',
      meaning: '接続設定がこのアプリの書き方になっていません。別のアプリ向けの手順から写した可能性があります。',
      action: repair,
    },
    'client.entry-misplaced': {
      title: '接続設定が、エージェントの読まない場所にあります',
      meaning: 'NarraLeaf の設定はありますが、このアプリが読まないファイルや項目の下に書かれています。',
      action: repair,
    },
    'client.config-unreadable': {
      title: 'エージェントが設定ファイルを読めません',
      meaning: 'ファイルに書き間違いがあるか、途中で切れているか、アプリの読めない文字コードで保存されています。',
      action: `${cli('doctor --fix')} を実行してください。直し方が明らかなら修復し、そうでなければ直す行をお知らせします。`,
    },
    'client.disabled': {
      title: 'エージェント側で NarraLeaf がオフになっています',
      meaning:
        '接続設定はありますが、無効にされているか、ポリシーで禁止されているか、アプリが信頼していないフォルダーにあります。',
      action: `${cli('doctor')} で原因の設定を確かめ、エージェントアプリ側で変更してください。`,
    },
    'client.restart-needed': {
      title: 'エージェントが接続し直していません',
      meaning:
        '設定は正しいのですが、Studio の起動後、またはポートやトークンの変更後に一度も接続していません。多くのエージェントは起動時にしか接続を試みません。',
      action: 'Studio を開いたまま、エージェントを再起動するか接続し直してください。',
    },
    'client.token-exposed': {
      title: 'git で管理しているファイルにトークンがあります',
      meaning:
        'トークンがリポジトリと一緒に人手に渡ります。トークンを知っていれば、このパソコン上のプログラムからプロジェクトを操作できます。',
      action: `そのファイルから接続設定を取り除き、Studio の設定でアクセストークンを再生成してください。\nそのあとで: ${cli('setup')}`,
    },
    'client.unchecked': {
      title: 'エージェントの設定を確認できませんでした',
      meaning: 'Studio 側の設定や、コマンドで作られる値など、照合に必要なものが見えませんでした。',
      action: `ほかの指摘を先に解消してから、もう一度 ${cli('doctor')} を実行してください。`,
    },
    'client.cc-switch': {
      title: 'CC Switch がエージェントの設定を書き戻すことがあります',
      meaning: 'CC Switch は設定の控えを持っていて、それで上書きするため、修復が元に戻ることがあります。',
      action: 'CC Switch 側の NarraLeaf の設定も、同じように直してください。',
    },
    'bridge.executable-missing': {
      title: 'エージェントが Studio のブリッジを起動できません',
      meaning:
        '接続設定に書かれたプログラムがありません。Studio を移動や再インストールしたか、一時的なパスが書かれています。',
      action: repair,
    },
    'bridge.user-data-dir': {
      title: 'ブリッジが Studio を起動しない設定です',
      meaning:
        '接続設定に --user-data-dir があると、ブリッジはそのプロファイルで起動済みの Studio を探すだけになります。',
      action: `エージェントより先に Studio を開くか、${cli('doctor --fix')} でこのオプションを外してください。`,
    },
    'network.proxy': {
      title: 'エージェントと Studio の間にプロキシがあります',
      meaning: 'エージェントが、このパソコン宛ての通信までトークンごとプロキシに送っています。',
      action: `プロキシはそのままにして、NO_PROXY に 127.0.0.1 を加えてください。設定する値は ${cli('doctor')} で分かります。`,
    },
  };
};

const zh: typeof en = (cli) => {
  const repair = `请运行 ${cli('doctor --fix')}，然后重启 Agent。`;
  return {
    'client.ok': {
      title: 'Agent 的配置正确',
      meaning: '这个 Agent 应用所用的连接配置与 Studio 一致。',
      action: '如果 Agent 里仍然看不到 NarraLeaf 的工具，请在 Studio 开着时重启它。',
    },
    'client.not-configured': {
      title: 'Agent 还没有配置 Studio',
      meaning: 'Agent 应用里没有 NarraLeaf 的连接配置，所以不知道有 Studio。',
      action: `请运行 ${cli('setup')}，然后重启 Agent。`,
    },
    'client.port-mismatch': {
      title: 'Agent 连接的端口不对',
      meaning:
        '配置好 Agent 之后 Studio 的端口变了，所以无人应答。升级 Studio 也会这样：旧的默认端口 54080 会改成 47219。',
      action: repair,
    },
    'client.address-wrong': {
      title: 'Agent 里填的 Studio 地址不对',
      meaning: 'Studio 只在 http://127.0.0.1:PORT/mcp（或 localhost）应答，其他主机名或路径都会被拒绝。',
      action: repair,
    },
    'client.token-stale': {
      title: 'Studio 不接受 Agent 的令牌',
      meaning: '配置好 Agent 之后访问令牌被重新生成过，或者复制时出了错。',
      action: repair,
    },
    'client.token-missing': {
      title: 'Agent 没有发送令牌',
      meaning: '连接配置里没有令牌、还留着示例文字，或者提供令牌的环境变量没有设置。',
      action: repair,
    },
    'client.origin-header': {
      title: 'Studio 把 Agent 当成了网页',
      meaning: '请求带有浏览器才会加的 Origin 请求头。为了不让网站碰到你的项目，Studio 一律拒绝这类请求。',
      action: `如果 Agent 在浏览器里运行，请换成安装在这台电脑上的应用。\n如果请求头写在连接配置里，${cli('doctor --fix')} 可以删掉它。`,
    },
    'client.legacy-sse': {
      title: 'Agent 用的是旧的连接方式',
      meaning: '连接配置要求 HTTP+SSE，而 Studio 只支持 Streamable HTTP。Agent 会一直等下去，或收到 HTTP 405。',
      action: repair,
    },
    'client.local-scope': {
      title: 'NarraLeaf 只在一个文件夹里可用',
      meaning: '连接配置只保存给了某一个文件夹。在 Claude Code 中添加时不带 --scope user 就会这样。',
      action: `运行 ${cli('doctor --fix')} 即可在所有文件夹中使用。\n手动处理：在该文件夹中运行 claude mcp remove narraleaf -s local，再运行 ${cli('setup claude-code')}`,
    },
    'client.shadowed': {
      title: '错误的配置盖住了正确的配置',
      meaning: '全局配置是对的，但某个文件夹另有一份错误的配置，在那里会优先生效。',
      action: `${repair}修改项目共用的文件之前会先征求你的同意。`,
    },
    'client.entry-invalid': {
      title: 'Agent 无法使用这份连接配置',
      meaning: '配置的写法不是这个应用要求的，可能是照着别的应用的说明写的。',
      action: repair,
    },
    'client.entry-misplaced': {
      title: '连接配置放在了 Agent 不会读的地方',
      meaning: 'NarraLeaf 的配置是有的，但所在的文件或字段这个应用不会读取。',
      action: repair,
    },
    'client.config-unreadable': {
      title: 'Agent 读不了自己的配置文件',
      meaning: '文件里有书写错误、内容不完整，或者保存成了应用不支持的编码。',
      action: `请运行 ${cli('doctor --fix')}。改法明确时它会直接修复，否则会指出要改哪一行。`,
    },
    'client.disabled': {
      title: 'NarraLeaf 在 Agent 中被关闭了',
      meaning: '连接配置存在，但已被停用、被策略禁止，或位于应用不信任的文件夹中。',
      action: `请运行 ${cli('doctor')} 查看是哪项设置，再到 Agent 应用中修改。`,
    },
    'client.restart-needed': {
      title: 'Agent 还没有重新连接',
      meaning: '配置是对的，但 Studio 启动或更换端口、令牌之后，它还没有连接过。多数 Agent 只在启动时尝试连接。',
      action: '请在 Studio 开着时重启 Agent，或让它重新连接。',
    },
    'client.token-exposed': {
      title: '令牌写在了 git 跟踪的文件里',
      meaning: '令牌会随仓库一起传出去，而这台电脑上任何拿到令牌的程序都能操作你的项目。',
      action: `请从该文件中删掉连接配置，并在 Studio 的设置中重新生成访问令牌。\n然后运行 ${cli('setup')}`,
    },
    'client.unchecked': {
      title: '无法检查 Agent 的配置',
      meaning: '看不到比对所需的信息，例如 Studio 自己的设置，或由某条命令生成的值。',
      action: `请先处理其他问题，再运行一次 ${cli('doctor')}。`,
    },
    'client.cc-switch': {
      title: 'CC Switch 可能会改写 Agent 的配置',
      meaning: 'CC Switch 自己保存着一份配置并会写回去，修复可能因此失效。',
      action: '请在 CC Switch 中对 NarraLeaf 的配置做同样的修改。',
    },
    'bridge.executable-missing': {
      title: 'Agent 无法启动 Studio 的桥接程序',
      meaning: '连接配置里写的程序不存在：Studio 被移动或重装过，或者那是一个临时路径。',
      action: repair,
    },
    'bridge.user-data-dir': {
      title: '桥接程序不会启动 Studio',
      meaning: '连接配置里带有 --user-data-dir 时，桥接程序只会寻找已经用该配置目录运行的 Studio。',
      action: `请先打开 Studio 再用 Agent，或用 ${cli('doctor --fix')} 去掉这个选项。`,
    },
    'network.proxy': {
      title: 'Agent 和 Studio 之间隔着代理',
      meaning: 'Agent 把发往本机的请求连同令牌也交给了代理。',
      action: `不必关闭代理，把 127.0.0.1 加入 NO_PROXY 即可。具体的值见 ${cli('doctor')}。`,
    },
  };
};

export const clientExplanations: Catalog<typeof en> = { en, ja, zh };
