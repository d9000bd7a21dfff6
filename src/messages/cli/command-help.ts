import type { Language } from '../../model/language.ts';

// The Japanese and Chinese translations of each command's help. The English help is in the command's class, where the
// oclif framework reads it. A test checks that the translations list the same flags as the class.

interface CommandTexts {
  readonly summary?: string;
  readonly description?: string;
  readonly argument?: string;
  readonly flags?: Readonly<Record<string, string>>;
}

const jaSharedFlags = {
  json: '結果を JSON で出力します。質問はしません。',
  lang: '表示する言語。省略すると Studio の言語、次にシステムの言語を使います。',
  'user-data-dir': 'Studio のプロファイルフォルダー（通常と違う場所にある場合）。',
  yes: '確認せずに変更します。',
  'dry-run': '変更の予定を表示するだけで、何も変更しません。',
};

const zhSharedFlags: typeof jaSharedFlags = {
  json: '以 JSON 输出结果，不进行任何询问。',
  lang: '显示语言。默认使用 Studio 的语言，其次是系统语言。',
  'user-data-dir': 'Studio 的用户数据文件夹（不在默认位置时指定）。',
  yes: '不经确认直接修改。',
  'dry-run': '只显示计划，不做任何修改。',
};

const ja = {
  doctor: {
    summary: 'エージェントが Studio につながらない原因を調べて、修復します。',
    description:
      'Studio とそのポート、各エージェントアプリの設定を確認します。--fix を付けない限り、何も変更しません。トークンとアカウント名は表示せず、--copy ではプロジェクト名も伏せます。',
    flags: {
      client: 'このエージェントアプリだけを確認します。複数回指定できます。',
      verbose: 'ID、ファイル、スコープ、詳細も表示します。',
      markdown: '公開の場に貼り付けられる Markdown で出力します。プロジェクト名も伏せます。',
      copy: 'その Markdown をクリップボードにコピーします。',
      from: '保存または貼り付けされたレポートを表示します。- で標準入力から読みます。',
      transport:
        '--fix と併用：それで解決するアプリと、--client で指定したアプリを、この接続方法に切り替えます。http なら、HTTP の接続設定は HTTP のままです。',
      config: 'そのほかのアプリの JSON、TOML、YAML ファイルにある NarraLeaf の接続設定を調べます。',
      deep: 'インストール済みの各エージェントアプリとブリッジを実際に動かして、接続を確かめます。',
      fix: '変更内容を表示し、バックアップを取ってから修復して、もう一度確認します。',
    },
  },
  setup: {
    summary: 'エージェントアプリを Studio につなぎます。',
    description:
      'ポートとトークンは Studio から読み取ります。設定ファイルは、バックアップを取ってから NarraLeaf の接続設定だけを書き換えます。',
    argument: 'つなぐエージェントアプリ。省略すると一覧から選べます。',
    flags: {
      scope:
        '接続設定が有効になる範囲。user はすべてのフォルダー、project はこのフォルダーの共有ファイル、local はこのフォルダーで自分だけ（Claude Code）です。',
      transport:
        '自動で選ばれる接続方法の代わりに使います。stdio は Studio のブリッジです。relay はアプリの制限を回避します。',
      studio: 'Studio の実行ファイル（自動で見つからない場合）。',
      all: 'インストール済みのエージェントアプリをすべて対象にします。',
      remove: 'NarraLeaf の接続設定を削除します。',
      skills: '接続設定ではなく、Studio のゲーム制作スキルをコピーします。内容の違うものを置き換える前には確認します。',
      yes: '優先されてしまうフォルダー専用の接続設定も、確認せずに削除します。',
      print: '設定を変えずに接続設定を表示します。トークンが含まれます。',
      copy: '設定を変えずに接続設定をコピーします。トークンが含まれます。',
    },
  },
  undo: {
    summary: '直前の setup、doctor --fix、port --set を取り消します。',
    description:
      'その後に変更されていないファイルは完全に元に戻ります。書き換えられたファイルは、NarraLeaf の接続設定だけを戻します。繰り返すと、さらに前の変更を取り消せます。',
    flags: { list: '取り消せる変更を一覧にします。' },
  },
  uninstall: {
    summary: 'このプログラムが設定したものをすべて削除します。',
    description:
      'このプログラムが書いた接続設定をすべてのエージェントアプリから外し、リレー用のコピー、このプログラムが作ったまま変更されていないファイルとスキル、トークンを含むバックアップを削除します。ご自身で書いた、または編集した接続設定は、ターミナルで「はい」と答えたときだけ削除します。元には戻せません。Studio 本体とプロジェクトには触れません。',
    flags: { yes: '確認せずに実行します。ご自身で書いた、または編集したものは残します。' },
  },
  port: {
    summary: 'Studio のポートの状態を調べたり、別のポートに移したりします。',
    description:
      'ポートを使っているプログラムや、予約されている理由を表示します。ほかのプログラムを終了させることはありません。Studio が使えないポートなら終了コードは 1、この環境から確認できなければ 3 です。',
    argument: '調べるポート。省略すると Studio のポートです。',
    flags: {
      free: '安全に使える空きポートの番号だけを出力します。',
      set: 'Studio とすべてのエージェントアプリをこのポートに移します。auto なら自動で選びます。',
      wait: 'Studio が新しいポートで動き出すまで待つ秒数。',
    },
  },
  tools: {
    summary: '今使えるツールと、プラグインのツールが見えない理由を表示します。',
    description: '名前を指定すると、そのツールが使えるかどうかと、使えない場合の理由を表示します。',
    argument: 'ツールまたはプラグインの名前。',
  },
  folder: {
    summary: 'エージェントがフォルダーを読めるかどうかを調べます。',
    description: '読める、確認を求められる、読めない、のどれに当たるかを表示します。Studio に確認画面は出ません。',
    argument: '調べるフォルダーまたはファイル。',
  },
  log: {
    summary: 'Studio が最近拒否した操作と、その対処を表示します。',
    description: 'Studio のログか、書き出したエージェントログを読み、対応が必要なものから順に表示します。',
    argument: '書き出したエージェントログ、またはログファイル。省略すると Studio のログを読みます。',
    flags: {
      since: 'この時点以降だけを対象にします（例：2h、7d、2026-12-01）。',
      markdown: '公開の場に貼り付けられる Markdown で出力します。ご自分で付けた名前はすべて伏せます。',
      copy: 'その Markdown をクリップボードにコピーします。',
    },
  },
  explain: {
    summary: 'エラーやコードの意味を、わかりやすく説明します。',
    description: '貼り付けたエラー全体を、引数か標準入力で渡せます。何も渡さなければ、コードの一覧を表示します。',
    argument: '拒否コード、診断結果の ID、表示名、またはエラーの文面。',
  },
  completion: {
    summary: 'コマンド、オプション、エージェントアプリ名を Tab で補完するスクリプトを出力します。',
    description:
      '該当する例を、シェルの起動ファイルに書いてください。bash には bash-completion パッケージが、zsh には compinit が必要です。',
    argument: 'シェルの種類。',
  },
  relay: {
    summary: 'エージェントアプリの呼び出しを、そのアプリの制限に収まるように Studio へ中継します。',
    description:
      'エージェントアプリが起動する、標準入出力の MCP サーバーです。Studio のポートとトークンの変更に追従し、時間のかかる呼び出しも最後まで待ち、長い結果は分けて渡し、Studio につながらないときは原因をエージェントに伝えます。Studio を起動することはありません。',
    flags: {
      client: 'リレーを起動するエージェントアプリ。そのアプリの制限と、ツールについて設定されたルールに従います。',
      'wait-limit':
        'この秒数が過ぎたら、Studio がまだ処理中だと応答します。0 なら応答せずに待ち続けます。既定ではアプリの待ち時間より少し短く、それが不明なら 55 秒です。',
      'max-tools': '一覧に載せるツールの上限。残りのツールは studio_read と studio_write から呼び出せます。',
      'plain-names': 'ツール名の __ を - に置き換えます（__ を含むツールを無視するアプリ向け）。',
    },
  },
};

const zh: typeof ja = {
  doctor: {
    summary: '查找 Agent 无法连接 Studio 的原因并修复。',
    description:
      '检查 Studio、它的端口和各个 Agent 应用的配置。不加 --fix 时不会做任何修改。不会输出令牌和账户名；加 --copy 时还会隐去项目名。',
    flags: {
      client: '只检查这个 Agent 应用。可以多次指定。',
      verbose: '同时显示 ID、文件、作用域和详细信息。',
      markdown: '输出可公开粘贴的 Markdown，项目名也会隐去。',
      copy: '把该 Markdown 复制到剪贴板。',
      from: '显示已保存或粘贴的报告。用 - 表示从标准输入读取。',
      transport:
        '与 --fix 一起使用：把能因此解决问题的应用，以及用 --client 指定的应用，切换到这种连接方式。指定 http 时，HTTP 连接配置保持为 HTTP。',
      config: '检查其他任何应用的 JSON、TOML 或 YAML 文件中的 NarraLeaf 连接配置。',
      deep: '实际启动已安装的各个 Agent 应用和桥接程序，验证能否连接。',
      fix: '先显示改动并备份，再修复，然后重新检查。',
    },
  },
  setup: {
    summary: '把 Agent 应用连接到 Studio。',
    description: '端口和令牌从 Studio 读取。配置文件会先备份，并且只修改 NarraLeaf 的连接配置。',
    argument: '要连接的 Agent 应用。省略时可从列表中选择。',
    flags: {
      scope:
        '连接配置的生效范围。user 为所有文件夹，project 为当前文件夹的共用文件，local 为当前文件夹且仅限你自己（Claude Code）。',
      transport: '代替自动选择的连接方式。stdio 是 Studio 的桥接程序。relay 可绕开应用的各种限制。',
      studio: 'Studio 的可执行文件（无法自动找到时指定）。',
      all: '处理所有已安装的 Agent 应用。',
      remove: '删除 NarraLeaf 的连接配置。',
      skills: '改为复制 Studio 的游戏制作 Skill。替换内容不同的副本之前会先询问。',
      yes: '不经确认，一并删除会被优先使用的、仅限某个文件夹的连接配置。',
      print: '只显示连接配置而不修改配置文件，其中含有令牌。',
      copy: '只复制连接配置而不修改配置文件，其中含有令牌。',
    },
  },
  undo: {
    summary: '撤销上一次 setup、doctor --fix 或 port --set。',
    description:
      '此后未被改动的文件会完全还原；已被改写的文件只还原 NarraLeaf 的连接配置。再次运行可继续撤销更早的修改。',
    flags: { list: '列出可以撤销的修改。' },
  },
  uninstall: {
    summary: '移除本程序设置的所有内容。',
    description:
      '从所有 Agent 应用中删除本程序写入的连接配置，并删除中继副本、由本程序创建且未被改动的文件和 Skill，以及含有令牌的备份。你自己写入或修改过的连接配置，只有在终端里确认后才会删除。此操作无法撤销。Studio 本身和你的项目不受影响。',
    flags: { yes: '不再询问，并保留你自己写入或修改过的内容。' },
  },
  port: {
    summary: '查看 Studio 端口的状态，或换到其他端口。',
    description:
      '显示占用端口的程序，或端口被保留的原因。不会结束任何程序。Studio 无法使用该端口时退出码为 1，当前环境无法判断时为 3。',
    argument: '要查看的端口。默认为 Studio 的端口。',
    flags: {
      free: '只输出一个可以放心使用的空闲端口号。',
      set: '把 Studio 和所有 Agent 应用换到这个端口。auto 表示自动选择。',
      wait: '等待 Studio 在新端口上启动的秒数。',
    },
  },
  tools: {
    summary: '显示当前可用的工具，以及看不到插件工具的原因。',
    description: '指定名称时，会说明该工具是否可用；不可用时给出原因。',
    argument: '工具或插件的名称。',
  },
  folder: {
    summary: '查看 Agent 能否读取某个文件夹。',
    description: '结果分为可以读取、需要询问和无法读取三种。不会在 Studio 中弹出询问。',
    argument: '要查看的文件夹或文件。',
  },
  log: {
    summary: '显示 Studio 最近拒绝的操作及处理方法。',
    description: '读取 Studio 的日志或导出的 Agent 日志，需要你处理的排在前面。',
    argument: '导出的 Agent 日志或日志文件。默认读取 Studio 的日志。',
    flags: {
      since: '只看此时间之后的记录（例如 2h、7d、2026-12-01）。',
      markdown: '输出可以公开粘贴的 Markdown，隐藏你起的所有名称。',
      copy: '把这份 Markdown 复制到剪贴板。',
    },
  },
  explain: {
    summary: '用通俗的话解释错误或代码。',
    description: '可以通过参数或标准输入传入整段错误信息。不提供内容时列出所有代码。',
    argument: '拒绝代码、诊断结果 ID、界面文字或错误信息。',
  },
  completion: {
    summary: '输出一段脚本，让 shell 能用 Tab 补全命令、选项和 Agent 应用。',
    description: '请把对应的示例写进 shell 的启动文件。bash 需要 bash-completion 软件包，zsh 需要 compinit。',
    argument: 'Shell 的种类。',
  },
  relay: {
    summary: '在 Agent 应用的限制之内，把它的调用中继给 Studio。',
    description:
      '由 Agent 应用启动的 MCP 服务器，使用标准输入输出。它会跟随 Studio 的端口和令牌，让耗时再长的调用也能完成，把过长的结果分段交付，并在连不上 Studio 时把原因告诉 Agent。不会启动 Studio。',
    flags: {
      client: '启动中继的 Agent 应用。中继会遵守该应用的限制，以及你为其工具设定的规则。',
      'wait-limit':
        '超过这个秒数后，先答复 Studio 仍在处理。0 表示一直等待。默认略短于应用自身的等待时间，无法得知时为 55 秒。',
      'max-tools': '最多列出多少个工具。其余工具可通过 studio_read 和 studio_write 调用。',
      'plain-names': '把工具名中的 __ 换成 -（用于会丢弃这类工具的应用）。',
    },
  },
};

export function translatedHelp(
  language: Language,
  command: string,
): CommandTexts & Required<Pick<CommandTexts, 'flags'>> {
  if (language === 'en') return { flags: {} };
  const all: Readonly<Record<string, CommandTexts>> = { ja, zh }[language];
  const shared = { ja: jaSharedFlags, zh: zhSharedFlags }[language];
  return { ...all[command], flags: { ...shared, ...all[command]?.flags } };
}
