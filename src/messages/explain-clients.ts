import type { clientDetails } from '../model/findings/client.ts';
import type { Catalog } from '../model/language.ts';
import type { Explanations } from './explanation.ts';

const en: Explanations<keyof typeof clientDetails> = (cli) => {
  const repair = `Run ${cli('doctor --fix')}, then restart the agent app.`;
  return {
    'client.ok': {
      title: "The agent app's settings are right",
      meaning:
        "The entry that this agent app uses matches Studio's settings. That alone does not show that it has connected.",
      action: 'If the agent still has no NarraLeaf tools, restart it while Studio is open.',
    },
    'client.not-configured': {
      title: 'The agent app is not set up for Studio',
      meaning: 'The agent app has no entry for NarraLeaf, so it does not know that Studio exists.',
      action: `Run ${cli('setup')}, then restart the agent app.`,
    },
    'client.port-mismatch': {
      title: 'The agent app calls the wrong port',
      meaning:
        "Studio's port changed after the agent app was set up, so nobody answers. An update of Studio can do this too: it moves the old default, 54080, to 47219.",
      action: repair,
    },
    'client.address-wrong': {
      title: "The agent app's address for Studio is wrong",
      meaning:
        'Studio answers only at http://127.0.0.1:PORT/mcp, or the same with localhost. It does not take https, another host name or path, or a user name in the address.',
      action: repair,
    },
    'client.token-stale': {
      title: "Studio does not accept the agent app's token",
      meaning:
        'The access token was regenerated after the agent app was set up, or the token is not written as Bearer, a space, then the token alone. It may come from a variable or a file instead of the entry.',
      action: repair,
    },
    'client.token-missing': {
      title: 'The agent app sends no token',
      meaning:
        'Its entry has no token, has a placeholder, keeps the token where the app does not read it, or takes it from a variable or file that gives none.',
      action: repair,
    },
    'client.origin-header': {
      title: 'Studio takes the agent app for a web page',
      meaning:
        'The request had an Origin header, as those from a browser do. Studio refuses them all, so that no website can reach your projects.',
      action: `If the agent runs in a browser, use one that is installed on this computer instead.\nIf the header is in the agent app's settings, ${cli('doctor --fix')} removes it.`,
    },
    'client.legacy-sse': {
      title: 'The agent app uses an older way to connect',
      meaning:
        'Its entry asks for HTTP+SSE, but Studio speaks only Streamable HTTP. The agent app waits for ever, or gets HTTP 405.',
      action: repair,
    },
    'client.local-scope': {
      title: 'NarraLeaf is set up for some folders only',
      meaning:
        'There is an entry for single folders or projects, but none for all folders. Claude Code saves it that way unless it is added with --scope user.',
      action: `Run ${cli('doctor --fix')} to make it work everywhere.\nBy hand, for Claude Code: run ${cli('setup claude-code')}, then claude mcp remove narraleaf -s local in that folder.`,
    },
    'client.shadowed': {
      title: 'A wrong entry hides the right one',
      meaning:
        'Your entry for all folders is right, but some folder has a wrong one of its own. That one wins there, or will once it is approved or the folder is back.',
      action: `${repair} It asks before it changes a file that a project shares.`,
    },
    'client.entry-invalid': {
      title: 'The agent app cannot use its entry',
      meaning:
        "The entry is not in the form that this app expects, perhaps because it was copied from another app's instructions. In some apps, a faulty entry for another server stops this one too.",
      action: repair,
    },
    'client.entry-misplaced': {
      title: 'The entry is where the agent app never looks',
      meaning: 'There is an entry for NarraLeaf, but in a file, or under a heading, that this app does not read.',
      action: repair,
    },
    'client.config-unreadable': {
      title: 'The agent app cannot read its settings file',
      meaning:
        'The file has a typing mistake, was cut short, was saved in an encoding that the app does not read, or cannot be opened. One past the size limit is only left unchecked.',
      action: `Run ${cli('doctor --fix')}. It repairs the file when the intent is clear, and otherwise names the line to correct.`,
    },
    'client.disabled': {
      title: 'NarraLeaf is switched off in the agent app',
      meaning:
        'The entry is there, but it is switched off, blocked by a policy or waiting for your approval, or the app does not trust the folder.',
      action: `Run ${cli('doctor')} to see which setting does it, and change that in the agent app.`,
    },
    'client.restart-needed': {
      title: 'The agent app has not reconnected',
      meaning:
        'Its settings are right, but it has not connected since Studio started or changed its port or token. Most agent apps try only when they start.',
      action: 'With Studio open, restart the agent app or reconnect it.',
    },
    'client.token-exposed': {
      title: 'The token is in a file that git tracks',
      meaning:
        'The token travels with the repository, and a program on this computer that has it can work on your projects.',
      action: `Replace that entry with the bridge, which holds no token. ${cli('doctor')} shows the command.\nThen regenerate the access token in Studio's settings, and run ${cli('doctor --fix')}`,
    },
    'client.unchecked': {
      title: "The agent app's settings could not be checked",
      meaning:
        "There is an entry, but it could not be compared with Studio: Studio's own token is unknown or refused, the entry relies on a prompt or another program, or it is inside WSL.",
      action: `Deal with any other finding first, then run ${cli('doctor')} again.`,
    },
    'client.cc-switch': {
      title: "CC Switch may rewrite the agent app's settings",
      meaning: 'CC Switch keeps its own copy of these settings and writes it back, which can undo a repair.',
      action: 'Make the same change to the NarraLeaf entry in CC Switch.',
    },
    'bridge.executable-missing': {
      title: "The agent app cannot start Studio's bridge",
      meaning:
        'The entry names a program that is missing or may not be run. Studio was moved or reinstalled, the path is a temporary one, or its backslashes were not written twice.',
      action: repair,
    },
    'bridge.user-data-dir': {
      title: 'The bridge cannot open Studio, or reads another profile',
      meaning:
        'With --user-data-dir in its entry, the bridge only looks for a Studio that already runs on that profile. Without it, the bridge reads the usual profile.',
      action: `Open Studio yourself before the agent app, or have ${cli('doctor --fix')} correct the option.`,
    },
    'network.proxy': {
      title: 'A proxy stands between the agent app and Studio',
      meaning:
        'A variable or the system settings name a proxy, and the agent app may send even its calls to this computer through it, token included.',
      action: `Leave the proxy on, and add 127.0.0.1 to NO_PROXY. ${cli('doctor')} shows the exact value.\nOr use the bridge, which no proxy affects: ${cli('setup --transport stdio')}`,
    },
  };
};

const ja: typeof en = (cli) => {
  const repair = `${cli('doctor --fix')} を実行してから、エージェントアプリを再起動してください。`;
  return {
    'client.ok': {
      title: 'エージェントアプリの設定に問題はありません',
      meaning:
        'このエージェントアプリが使う接続設定は、Studio の設定と一致しています。実際に接続できたかどうかは、これだけでは分かりません。',
      action:
        'それでも NarraLeaf のツールが出てこないときは、Studio を開いたままエージェントアプリを再起動してください。',
    },
    'client.not-configured': {
      title: 'エージェントアプリに Studio の接続設定がありません',
      meaning: 'NarraLeaf の接続設定がないため、エージェントアプリは Studio に接続しません。',
      action: `${cli('setup')} を実行してから、エージェントアプリを再起動してください。`,
    },
    'client.port-mismatch': {
      title: 'エージェントアプリが違うポートに接続しています',
      meaning:
        'エージェントアプリの設定後に Studio のポートが変わったため、応答がありません。Studio の更新で、以前の既定値 54080 が 47219 に変わった場合もこうなります。',
      action: repair,
    },
    'client.address-wrong': {
      title: 'エージェントアプリに設定された Studio のアドレスが違います',
      meaning:
        'Studio が応答するのは http://127.0.0.1:PORT/mcp（または localhost）だけです。https、ほかのホスト名やパス、ユーザー名入りのアドレスは使えません。',
      action: repair,
    },
    'client.token-stale': {
      title: 'エージェントアプリのトークンを Studio が受け付けません',
      meaning:
        'エージェントアプリの設定後にアクセストークンが再生成されたか、Bearer、半角スペース、トークンの順に書かれていません。トークンは環境変数やファイルから読まれている場合もあります。',
      action: repair,
    },
    'client.token-missing': {
      title: 'エージェントアプリがトークンを送っていません',
      meaning:
        '接続設定にトークンがないか、見本の文字のままか、アプリの読まない場所に書かれています。参照先の環境変数やファイルから読み取れない場合もあります。',
      action: repair,
    },
    'client.origin-header': {
      title: 'Studio がエージェントアプリを Web ページとみなしています',
      meaning:
        'リクエストに、ブラウザーが付ける Origin ヘッダーがありました。Web サイトからプロジェクトを守るため、Studio はこれをすべて拒否します。',
      action: `ブラウザー上で動くエージェントの場合は、このパソコンにインストールして使うものに替えてください。\nヘッダーが接続設定に書かれている場合は、${cli('doctor --fix')} で取り除けます。`,
    },
    'client.legacy-sse': {
      title: 'エージェントアプリが古い接続方式を使っています',
      meaning:
        '接続設定は HTTP+SSE ですが、Studio が対応するのは Streamable HTTP だけです。待ち続けるか、HTTP 405 になります。',
      action: repair,
    },
    'client.local-scope': {
      title: 'NarraLeaf が一部のフォルダーにしか設定されていません',
      meaning:
        'フォルダーやプロジェクト専用の接続設定だけがあり、全フォルダー共通のものがありません。Claude Code では、--scope user なしで追加するとこうなります。',
      action: `${cli('doctor --fix')} を実行すると、どのフォルダーでも使えるようになります。\nClaude Code で手作業で直す場合は、${cli('setup claude-code')} を実行し、続けてそのフォルダーで claude mcp remove narraleaf -s local を実行してください。`,
    },
    'client.shadowed': {
      title: '誤った接続設定が、正しいものより優先されています',
      meaning:
        '全フォルダー共通の接続設定は正しいのですが、あるフォルダーに専用の誤った接続設定があり、そこではそちらが使われます。承認待ちなどで、今はまだ使われていない場合もあります。',
      action: `${repair}プロジェクトで共有しているファイルは、変更する前に確認します。`,
    },
    'client.entry-invalid': {
      title: 'エージェントアプリが接続設定を使えません',
      meaning:
        '接続設定がこのアプリの書き方になっていません。別のアプリ向けの手順から写した可能性があります。アプリによっては、別のサーバーの接続設定の誤りが原因のこともあります。',
      action: repair,
    },
    'client.entry-misplaced': {
      title: '接続設定が、エージェントアプリの読まない場所にあります',
      meaning: 'NarraLeaf の接続設定はありますが、このアプリが読まないファイルや項目の下に書かれています。',
      action: repair,
    },
    'client.config-unreadable': {
      title: 'エージェントアプリが設定ファイルを読めません',
      meaning:
        'ファイルに書き間違いがあるか、途中で切れているか、アプリの読めない文字コードで保存されているか、ファイルを開けません。上限より大きいファイルは、未確認になるだけです。',
      action: `${cli('doctor --fix')} を実行してください。直し方が明らかなら修復し、そうでなければ直す行をお知らせします。`,
    },
    'client.disabled': {
      title: 'エージェントアプリ側で NarraLeaf がオフになっています',
      meaning:
        '接続設定はありますが、無効にされているか、ポリシーで禁止されているか、承認待ちか、アプリがそのフォルダーを信頼していません。',
      action: `${cli('doctor')} で原因の設定を確かめ、エージェントアプリ側で変更してください。`,
    },
    'client.restart-needed': {
      title: 'エージェントアプリが接続し直していません',
      meaning:
        '設定は正しいのですが、Studio の起動後、またはポートやトークンの変更後に一度も接続していません。多くのエージェントアプリは起動時にしか接続を試みません。',
      action: 'Studio を開いたまま、エージェントアプリを再起動するか接続し直してください。',
    },
    'client.token-exposed': {
      title: 'git で管理しているファイルにトークンがあります',
      meaning:
        'トークンがリポジトリと一緒に人手に渡ります。トークンを知っていれば、このパソコン上のプログラムからプロジェクトを操作できます。',
      action: `その接続設定を、トークンを持たないブリッジに切り替えてください。コマンドは ${cli('doctor')} で分かります。\nそのあと Studio の設定でアクセストークンを再生成し、${cli('doctor --fix')} を実行してください。`,
    },
    'client.unchecked': {
      title: 'エージェントアプリの設定を確認できませんでした',
      meaning:
        '接続設定はありますが、Studio と照合できませんでした。Studio 自身のトークンが分からないか拒否される場合、入力画面や別のプログラムを使う場合、WSL の中にある場合にこうなります。',
      action: `ほかの指摘を先に解消してから、もう一度 ${cli('doctor')} を実行してください。`,
    },
    'client.cc-switch': {
      title: 'CC Switch がエージェントアプリの設定を書き戻すことがあります',
      meaning: 'CC Switch は設定の控えを持っていて、それで上書きするため、修復が元に戻ることがあります。',
      action: 'CC Switch 側の NarraLeaf の接続設定も、同じように直してください。',
    },
    'bridge.executable-missing': {
      title: 'エージェントアプリが Studio のブリッジを起動できません',
      meaning:
        '接続設定に書かれたプログラムがないか、実行できません。Studio を移動または再インストールした、パスが一時的なものである、バックスラッシュ（円記号）を 2 つ重ねていない、などが原因です。',
      action: repair,
    },
    'bridge.user-data-dir': {
      title: 'ブリッジが Studio を起動できないか、別のプロファイルを読んでいます',
      meaning:
        '接続設定に --user-data-dir があると、ブリッジはそのプロファイルで起動済みの Studio を探すだけになります。付いていなければ、通常のプロファイルを読みます。',
      action: `エージェントアプリより先に Studio を開くか、${cli('doctor --fix')} でこのオプションを直してください。`,
    },
    'network.proxy': {
      title: 'エージェントアプリと Studio の間にプロキシがあります',
      meaning:
        '環境変数かシステムの設定にプロキシがあり、エージェントアプリがこのパソコン宛ての通信までトークンごとそこへ送るおそれがあります。',
      action: `プロキシはそのままにして、NO_PROXY に 127.0.0.1 を加えてください。設定する値は ${cli('doctor')} で分かります。\nプロキシの影響を受けないブリッジも使えます：${cli('setup --transport stdio')}`,
    },
  };
};

const zh: typeof en = (cli) => {
  const repair = `请运行 ${cli('doctor --fix')}，然后重启 Agent 应用。`;
  return {
    'client.ok': {
      title: 'Agent 应用的配置正确',
      meaning: '这个 Agent 应用所用的连接配置与 Studio 的设置一致。仅凭这一点还不能说明它已经连上。',
      action: '如果 Agent 应用里仍然看不到 NarraLeaf 的工具，请在 Studio 开着时重启它。',
    },
    'client.not-configured': {
      title: 'Agent 应用还没有配置 Studio',
      meaning: 'Agent 应用里没有 NarraLeaf 的连接配置，所以不知道有 Studio。',
      action: `请运行 ${cli('setup')}，然后重启 Agent 应用。`,
    },
    'client.port-mismatch': {
      title: 'Agent 应用连接的端口不对',
      meaning:
        '配置好 Agent 应用之后 Studio 的端口变了，所以无人响应。升级 Studio 也会这样：旧的默认端口 54080 会改成 47219。',
      action: repair,
    },
    'client.address-wrong': {
      title: 'Agent 应用里填的 Studio 地址不对',
      meaning:
        'Studio 只在 http://127.0.0.1:PORT/mcp（或 localhost）响应，不接受 https、其他主机名或路径，也不接受带用户名的地址。',
      action: repair,
    },
    'client.token-stale': {
      title: 'Studio 不接受 Agent 应用的令牌',
      meaning:
        '配置好 Agent 应用之后访问令牌被重新生成过，或者没有按 Bearer、半角空格、令牌的顺序书写。令牌也可能来自环境变量或文件。',
      action: repair,
    },
    'client.token-missing': {
      title: 'Agent 应用没有发送令牌',
      meaning:
        '连接配置里没有令牌、还留着示例文字、令牌写在应用不读取的地方，或者从所引用的环境变量或文件中读不到令牌。',
      action: repair,
    },
    'client.origin-header': {
      title: 'Studio 把 Agent 应用当成了网页',
      meaning: '请求带有浏览器才会加的 Origin 请求头。为了不让网站碰到你的项目，Studio 一律拒绝这类请求。',
      action: `如果 Agent 在浏览器里运行，请换成安装在这台电脑上的应用。\n如果请求头写在连接配置里，${cli('doctor --fix')} 可以删掉它。`,
    },
    'client.legacy-sse': {
      title: 'Agent 应用用的是旧的连接方式',
      meaning: '连接配置要求 HTTP+SSE，而 Studio 只支持 Streamable HTTP。Agent 应用会一直等下去，或收到 HTTP 405。',
      action: repair,
    },
    'client.local-scope': {
      title: 'NarraLeaf 只为部分文件夹做了配置',
      meaning:
        '只有个别文件夹或项目专用的连接配置，没有所有文件夹通用的。在 Claude Code 中添加时不带 --scope user 就会这样。',
      action: `运行 ${cli('doctor --fix')} 即可在所有文件夹中使用。\n手动处理（Claude Code）：先运行 ${cli('setup claude-code')}，再在该文件夹中运行 claude mcp remove narraleaf -s local。`,
    },
    'client.shadowed': {
      title: '错误的连接配置盖住了正确的',
      meaning:
        '所有文件夹通用的连接配置是对的，但某个文件夹另有一条错误的，在那里会优先生效；也可能因为尚未批准等原因暂时没有生效。',
      action: `${repair}修改项目共用的文件之前会先征求你的同意。`,
    },
    'client.entry-invalid': {
      title: 'Agent 应用无法使用这条连接配置',
      meaning:
        '连接配置的写法不符合这个应用的要求，可能是照着别的应用的说明写的。在有些应用中，另一个服务器的连接配置有误也会连累这一条。',
      action: repair,
    },
    'client.entry-misplaced': {
      title: '连接配置放在了 Agent 应用不会读的地方',
      meaning: 'NarraLeaf 的连接配置是有的，但所在的文件或字段这个应用不会读取。',
      action: repair,
    },
    'client.config-unreadable': {
      title: 'Agent 应用读不了自己的配置文件',
      meaning: '文件里有书写错误、内容不完整、保存成了应用不支持的编码，或者无法打开。超过大小上限的文件只是不做检查。',
      action: `请运行 ${cli('doctor --fix')}。改法明确时它会直接修复，否则会指出要改哪一行。`,
    },
    'client.disabled': {
      title: 'NarraLeaf 在 Agent 应用中被关闭了',
      meaning: '连接配置存在，但已被停用、被策略禁止、还在等你批准，或者应用不信任所在的文件夹。',
      action: `请运行 ${cli('doctor')} 查看是哪项设置，再到 Agent 应用中修改。`,
    },
    'client.restart-needed': {
      title: 'Agent 应用还没有重新连接',
      meaning: '配置是对的，但 Studio 启动或更换端口、令牌之后，它还没有连接过。多数 Agent 应用只在启动时尝试连接。',
      action: '请在 Studio 开着时重启 Agent 应用，或让它重新连接。',
    },
    'client.token-exposed': {
      title: '令牌写在了 git 跟踪的文件里',
      meaning: '令牌会随仓库一起传出去，而这台电脑上任何拿到令牌的程序都能操作你的项目。',
      action: `请把这条连接配置改成不含令牌的桥接程序，具体命令见 ${cli('doctor')}。\n然后在 Studio 的设置中重新生成访问令牌，再运行 ${cli('doctor --fix')}。`,
    },
    'client.unchecked': {
      title: '无法检查 Agent 应用的配置',
      meaning:
        '连接配置存在，但无法与 Studio 核对：Studio 自己的令牌未知或被拒绝、它依赖输入框或其他程序，或者它位于 WSL 中。',
      action: `请先处理其他问题，再运行一次 ${cli('doctor')}。`,
    },
    'client.cc-switch': {
      title: 'CC Switch 可能会改写 Agent 应用的配置',
      meaning: 'CC Switch 自己保存着一份配置并会写回去，修复可能因此失效。',
      action: '请在 CC Switch 中对 NarraLeaf 的连接配置做同样的修改。',
    },
    'bridge.executable-missing': {
      title: 'Agent 应用无法启动 Studio 的桥接程序',
      meaning: '连接配置里写的程序不存在或无法运行：Studio 被移动或重装过、那是一个临时路径，或者反斜杠没有写两遍。',
      action: repair,
    },
    'bridge.user-data-dir': {
      title: '桥接程序无法打开 Studio，或读取了另一个用户数据文件夹',
      meaning:
        '连接配置里带有 --user-data-dir 时，桥接程序只会寻找已经用该用户数据文件夹运行的 Studio；不带时则读取默认的用户数据文件夹。',
      action: `请先打开 Studio 再用 Agent 应用，或用 ${cli('doctor --fix')} 更正这个选项。`,
    },
    'network.proxy': {
      title: 'Agent 应用和 Studio 之间隔着代理',
      meaning: '环境变量或系统设置中指定了代理，Agent 应用可能会把发往本机的请求连同令牌也交给它。',
      action: `不必关闭代理，把 127.0.0.1 加入 NO_PROXY 即可。具体的值见 ${cli('doctor')}。\n也可以改用不受代理影响的桥接程序：${cli('setup --transport stdio')}`,
    },
  };
};

export const clientExplanations: Catalog<typeof en> = { en, ja, zh };
