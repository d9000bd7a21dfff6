/** Builds one regex from English, Japanese and Chinese synonyms separated by `;`. It expects lower-case NFKC text. */
function synonymPattern(en: string, ja: string, zh: string): RegExp {
  const either = (list: string): string =>
    list
      .trim()
      .split(/\s*;\s*/)
      .join('|');
  return new RegExp(`(?<![a-z])(?:${either(en)})(?![a-z])|${either(ja)}|${either(zh)}`);
}

export function vocabulary(): Readonly<Record<Meaning, RegExp>> {
  const patterns = Object.entries(WORDS).map(([meaning, [en, ja, zh]]) => [meaning, synonymPattern(en, ja, zh)]);
  return Object.fromEntries(patterns) as Record<Meaning, RegExp>;
}

export type Meaning = keyof typeof WORDS;

const WORDS = {
  trouble: [
    `[a-z]+n['’]t; can ?not; cant; wont; doesnt; not; no; never; nothing; none; unable; fail\\w*; errors?; refus\\w+; reject\\w*; denie[sd];
     block\\w*; broke\\w*; stop\\w*; wrong; invalid; missing; gone; lost; dead; problem; stuck; only; complain\\w*; disappear\\w*`,
    'ない; なく; なかっ; ません; ず[、。 ]; 失敗; エラー; 拒否; 断ら; だめ; ダメ; 駄目; 無効; 違; 消え; 止ま; 壊れ; おかし; 弾か; はじか; しか; 不可',
    '不; 没; 无法; 无效; 未; 失败; 错; 拒; 坏; 挂了; 只; 消失; 断',
  ],
  absent: [
    `missing; gone; disappear\\w*; vanish\\w*; nowhere; empty; no \\w*\\s?(?:tools?|servers?); zero;
     (?:[a-z]+n['’]?t|not|never|no longer|cannot)(?: \\w+){0,2} (?:see|seen|find|found|have|has|show\\w*|list\\w*|appear\\w*|know\\w*|recogni[sz]e\\w*|there|available|heard|pick\\w*|load\\w*); no idea`,
    `(?:見え|見つから|見つかり|見当たら|見当たり|表示され|出てこ|出てき|出|現れ|認識し|認識され|認識してくれ|知ら|知り|載ってい?|使え|反映され)(?:てい?)?(?:ない|なく|ません|ず);
     [がはも](?:ない|ありません); 消え; なくな; 0 ?(?:個|件)`,
    '看不[到见]; 找不到; 不见; 没有; 没了; 消失; 不显示; 没显示; 没出现; 不出现; 不认识; 识别不; 不知道; 用不了; 是空的; 搜不到',
  ],
  refused: [
    `refus\\w+; reject\\w*; den(?:y|ie[sd]); block\\w*; declin\\w+; forbid\\w*; (?:[a-z]+n['’]?t|not|never) (?:allowed|permitted|let); no permission`,
    '拒否; 断ら; 弾か; はじか; 却下; ブロック; 許可され(?:てい?)?(?:ない|ません); 権限が; 禁止',
    '拒; 不允许; 不让; 没有?权限; 拦; 禁止; 阻止',
  ],

  agent: [
    'agents?; ai; assistant; claude; codex; gemini; cursor; copilot; opencode; vs ?code; mcp; narraleaf; studio',
    'エージェント; クロード; スタジオ',
    '助手; 智能体',
  ],
  ours: ['narraleaf; studio; mcp; servers?; connectors?', 'サーバー?; スタジオ; コネクタ', '服务器?; 连接器'],
  studio: ['studio; narraleaf; endpoint', 'スタジオ; エンドポイント', '端点'],
  tools: ['tools?; functions?', 'ツール', '工具'],
  call: [
    'calls?; calling; tools?; commands?; actions?; requests?',
    '呼び?出; 呼[べぼぶ]; ツール; 実行',
    '调用; 工具; 执行',
  ],
  plugin: ['plug-?ins?; gallery tools?', 'プラグイン; ギャラリーの?ツール', '插件; (?:画廊|图鉴)的?工具'],
  project: ['projects?; workspace', 'プロジェクト', '项目; 工程'],
  script: [
    'scenes?; scripts?; lines?; dialogue; chapters?; anything',
    'シナリオ; シーン; 台本; セリフ; 台詞; 脚本; 本文',
    '剧本; 场景; 台词; 剧情; 对话; 章节',
  ],
  folder: ['folders?; director(?:y|ies); dir; repo; repository', 'フォルダ; ディレクトリ; 場所', '文件夹; 目录; 路径'],
  assets: [
    'images?; pictures?; sprites?; assets?; music; art(?:work)?; photos?; backgrounds?; audio; sounds?; bgm; pngs?; illustrations?; portraits?; videos?; downloads',
    '画像; 素材; 立ち絵; 背景; 音楽; 音声; イラスト; 写真; 効果音; 動画',
    '图片; 素材; 立绘; 背景; 音乐; 音频; 插画; 照片; 资源; 视频',
  ],
  config: [
    '(?:config\\w*|settings?) files?; config; configuration; json; toml; yaml',
    '設定ファイル; 設定; コンフィグ',
    '配置; 设置文件',
  ],
  token: ['tokens?(?! (?:limit|usage|count)); bearer', 'トークン(?!数|[をがの]?(?:使い|消費|上限))', '令牌(?!数|用完)'],
  login: [
    `(?:to|for|for a|please|a|must) (?:log|sign)[ -]?in; log ?in (?:page|screen|prompt|window|required); logged in; signed in; authenticat\\w+; unauthori[sz]ed; oauth; 401`,
    'ログイン; サインイン; 認証',
    '登录; 登陆; 认证; 鉴权; 身份验证; 未授权',
  ],
  port: ['ports?', '(?<![サレ]|[イス][ンク]|クス)ポート', '端口'],
  proxy: [
    'prox(?:y|ies); vpn; clash; v2ray\\w*; shadowsocks; (?:company|corporate|office|work|school|university) network',
    'プロキシ; プロクシ; (?:会社|社内|学校|大学)の?(?:ネット|回線)',
    '代理; 梯子; 翻墙; 科学上网; 加速器; 魔法上网; (?:公司|校园)网',
  ],
  elsewhere: [
    'wsl2?; docker; (?:dev ?)?containers?; virtual machine; vm; ssh; (?:another|other|different|remote) (?:computer|machine|pc|laptop)',
    'コンテナ; 仮想マシン; 別の(?:パソコン|pc|マシン)',
    '容器; 虚拟机; 子系统; 另一台; 远程',
  ],
  git: [
    'git; github; gitlab; commit\\w*; pushed; leak\\w*',
    'コミット; プッシュ; 漏れ; 漏洩; 流出',
    '仓库; 提交; 泄露; 泄漏',
  ],
  ccSwitch: ['cc[ -]?switch', 'ccスイッチ', '切换供应商'],
  skill: ['skills?(?! (?:point|tree|check|level))', 'スキル(?!ポイント|ツリー)', '技能(?![点树])'],
  bridge: ['bridge(?! scene); stdio', 'ブリッジ', '桥接'],
  relay: ['relay', 'リレー', '中继'],
  access: ['agent access', 'エージェント連携', 'agent ?接入'],

  connect: [
    'connect\\w*; reconnect\\w*; reach\\w*; work(?:s|ing|ed)?; offline; unreachable',
    'つなが; 繋が; つなげ; 繋げ; 接続; 連携; 動[かきい]; 使え; 通信',
    '连; 接入; 用不了; 不能用; 能用; 不通',
  ],
  cannotConnect: [
    `(?:[a-z]+n['’]?t|not|never|cannot|unable to|fails? to|failed to) (?:\\w+ )?connect\\w*; connection (?:fail|error|problem)\\w*`,
    '(?:つなが|繋が)(?:らな|りません|らず); 接続(?:でき(?:な|ません|ず)|に?失敗|され(?:な|ません)|エラー)',
    '连接?不上; 连不了; 连接失败; (?:无法|不能)连',
  ],
  cannotListen: [
    `(?:[a-z]+n['’]?t|not|cannot|unable to|fails? to|failed to) (?:start|open) (?:its |the )?(?:endpoint|agent access|listening); (?:endpoint|agent access) (?:\\w+ )?(?:[a-z]+n['’]?t|not|fails? to) start`,
    '(?:エンドポイント|エージェント連携).{0,8}(?:起動|開始)(?:でき|し)(?:な|ませ)',
    '(?:端点|agent ?接入).{0,6}(?:无法启动|启动失败|启动不|起不来)',
  ],
  write: [
    'edit\\w*; writ\\w+; rewrit\\w+; chang\\w+; modif\\w+; sav(?:e|es|ing); add(?:ing)?; creat\\w+; apply; update; delete',
    '編集; 変更; 書[きかけい]; 修正; 保存; 直[しせす]; 追加; 作[れっ]; 作成; 反映',
    '改; 编辑; 写; 保存; 添加; 新建; 创建',
  ],
  readOnly: [
    'read[ -]?only; (?:only|just) (?:read|look|view)s?; can (?:read|see|look|view)\\b.{0,60}\\bbut',
    '読み取り専用; (?:読む|見る)(?:だけ|ことは|のは); 読める(?:けど|が|のに); 閲覧(?:のみ|だけ|しか)',
    '只读; 只能[读看查]; (?:能|可以)[读看].{0,16}(?:但|却|不)',
  ],
  fetch: [
    'read\\w*; open\\w*; access\\w*; see; import\\w*; load\\w*; use; get; add\\w*; bring',
    '読[めみま]; 開[けか]; アクセス; 取り込; インポート; 使[えっ]; 入れ; 追加',
    '读; 访问; 导入; 导不; 打开; 打不开; 用; 添加',
  ],
  longJob: [
    'build\\w*; export\\w*; play-?test\\w*; lint',
    'ビルド; 書き出; テストプレイ',
    '构建; 打包; 编译; 导出; 试玩',
  ],
  howTo: [
    "how (?:do|can|to|should); where do i; first time; get(?:ting)? started; never set; (?:not|haven['’]t) (?:yet )?(?:set|configured)",
    'どうやって; 方法; やり方; どうすれば; 初めて; はじめて; まだ(?:何も)?設定',
    '怎么(?:连|配|设|接|让|把); 如何; 怎样; 第一次; 还没有?(?:配置|设置)',
  ],

  timeout: [
    'time[sd]?[ -]?out; timing out; too long; (?:a|one|\\d+|five|few) (?:minutes?|seconds?|min|s)(?! ago)',
    'タイムアウト; 時間切れ; (?:\\d+|一|数) ?(?:分|秒)(?!前)',
    '超时; (?:\\d+|一|五|几) ?(?:分钟|秒)(?!前); 太久',
  ],
  timedOut: ['time[sd]?[ -]?out; timing out', 'タイムアウト; 時間切れ', '超时'],
  cutOff: [
    'gives? up; gave up; half-?way; midway; part-?way; cuts? off; cut out; abort\\w*; never finish\\w*; in the middle; before it (?:finishes|ends|is done); dies',
    '途中; 諦め; あきらめ; 打ち切; 中断; 終わる前',
    '一半; 中途; 中断; 放弃; 没[做跑]?完',
  ],
  hangs: [
    "hangs?; hanging; spin\\w*; forever; stuck (?:on|at); (?:not|[a-z]+n['’]t|never) (?:respond|answer)\\w*; no (?:response|answer|reply); unresponsive",
    '応答(?:が|し|な); 反応(?:が|し|な); 固ま; 接続中の?まま; ぐるぐる; 返事が; フリーズ',
    '卡[住在死]; 没有?(?:反应|响应); [无不]响应; 转圈; 一直.{0,4}连接中',
  ],
  sometimes: [
    'sometimes; now and (?:then|again); random\\w*; intermittent\\w*; occasional\\w*; on and off; flaky; unstable; every (?:so often|few \\w+); keeps? (?:dropping|disconnecting|losing); some days; from time to time; comes and goes',
    'ときどき; 時々; たまに; 時折; 不安定; たり.{1,12}たり; よく(?:切|途切|落ち); 頻繁; 日によって; しょっちゅう; ことがあ',
    '有时; 偶尔; 时不时; 时好时坏; 不稳定; 经常; 老是[断掉]; 总是[断掉]; 时断时续; 动不动',
  ],
  drops: ['drop\\w*; disconnect\\w*; los(?:es|ing|t)', '切れ; 切断; 落ち', '断; 掉线'],
  renewed: [
    'regenerat\\w+; reset; new; replac\\w+; chang\\w+; rotat\\w+; old; expired; stale; moved; different; switched',
    '再生成; 再発行; 作り直; 変[えわ]; 変更; 更新; 新し; 古い; リセット; 期限; 違',
    '重新生成; 重置; 换; 改; 变; 更新; 新的; 旧; 过期; 不一[样致]',
  ],
  rebooted: [
    'reboot\\w*; restart\\w* (?:my |the )?(?:computer|pc|laptop|windows); windows update; hyper-?v; winnat',
    '(?:パソコン|pc|windows) ?[をの]?再起動',
    '重启(?:电脑|系统); (?:电脑|系统)重启; 开机',
  ],
  taken: [
    'in use; taken; busy; occupied; conflict\\w*; (?:already|is|be) (?:being )?us(?:ed|ing); (?:another|other) (?:program|app\\w*|process); something else',
    '使用中; 使われて; 使用されて; 使って; 競合; 衝突; ふさが; 塞が; (?:他|ほか|別)の(?:プログラム|アプリ|ソフト)',
    '占; 冲突; (?:其他|别的)(?:程序|软件)',
  ],
  reserved: ['reserved; excluded; permission denied', '予約', '保留; 预留'],
  off: [
    "(?:turned|switched|toggled|is|it['’]s) off; disabled; gr[ae]yed; (?:not|[a-z]+n['’]t) (?:enabled|turned on)",
    'オフ; 無効; 停止中; グレー',
    '禁用; 关闭; 关着; 停用; 没有?开; 未(?:开启|启用); 灰',
  ],
  paused: ['pause[sd]?; resume; on hold', '一時停止; ポーズ', '暂停'],
  isPaused: ['^(?:it )?(?:is|got|was) paused', '^一時停止(?:中|され|して|にな)', '^[已被]暂停'],
  frozen: ['frozen; freeze; locked', '凍結; ロックされ', '冻结; 锁定'],
  distrust: ['untrusted', '未信頼', '不受信任'],
  trust: ['(?:un)?trust\\w*', '信頼; 信用', '信任'],
  noProject: [
    "no (?:open )?project; (?:not|[a-z]+n['’]t) (?:\\w+ ){0,2}(?:a|any|my|the) (?:open )?project; project (?:is not|isn['’]t) open; nothing is open; to open (?:a|the|my) project",
    'プロジェクト[がを]?(?:何も)?(?:開(?:いて|かれて)い?(?:ない|ません)|ない|ありません|見つか|見え|開いて(?:くだ|と|から)|開くよう)',
    '(?:没有?|未)(?:打开)?的?(?:任何)?(?:项目|工程); (?:找不到|看不到).{0,4}(?:项目|工程); (?:项目|工程)[没未]有?打开; (?:让我|要我|请|先)打开.{0,2}(?:项目|工程)',
  ],
  wrongProject: [
    '(?:wrong|other|which|different) projects?',
    '(?:別|違う|ほか|他|どの)の?プロジェクト',
    '(?:另一个|别的|哪个|错了?的?)(?:项目|工程)',
  ],
  someFolders: [
    '(?:one|that|this|another|other|different|some|certain|specific|particular|new) (?:project )?(?:folders?|director(?:y|ies)); (?:any|every|some)where else; elsewhere',
    '(?:別|違う|ほか|他|特定|ある|この|その|一つ|1 ?つ)の?(?:フォルダ|ディレクトリ|場所); (?:フォルダー?|ディレクトリ)(?:を変え|を移|によって|で(?:だけ|しか))',
    '(?:换|别的|其他|其它|另一|某|这|那|一)了?一?个?(?:文件夹|目录)',
  ],
  tooMany: [
    'too many; more than \\d+; (?:only|just) (?:\\w+ )?(?:\\d\\d+|some|half|part|a few); some of; limit; maximum; exceed\\w*',
    '多すぎ; 多過ぎ; 上限; 一部; 半分; \\d+ ?個(?:まで|しか|だけ); 超え; 足りな',
    '太多; 过多; 上限; 一?部分; 超过; 超出; 只[有能显].{0,4}\\d; 不全; 少了',
  ],
  approval: [
    'approv\\w+; permissions?; without (?:even )?asking; dontask',
    '承認; 許可',
    '批准; 审批; 确认; 权限; 授权',
  ],
  asksPermission: [
    '(?:ask\\w*|prompt\\w*)(?: \\w+){0,3} (?:permission|approv\\w+|confirm\\w*)',
    '(?:許可|承認|確認)[をが](?:求め|聞か|出[るま])',
    '[要问求][我你]?(?:批准|确认|授权)',
  ],
  everyTime: ['every; each; keeps?; always', '毎回; たびに; いちいち', '每次; 每一; 总是; 一直'],
  deleted: ['deleted; erased; wiped', '削除(?:し[たて]|され); 消し[たて]; 消され', '删[了掉]; 删除了'],
  connected: [
    "(?<!not |never |n['’]t )connected; green; check ?mark",
    '接続済; 接続(?:は|できて|されて); (?:つな|繋)がって(?:い?る|います); 緑',
    '已连接; 连上了; 连接(?:成功|正常); 绿',
  ],
  damaged: [
    `syntax; (?:json|toml|yaml) errors?; pars\\w+; corrupt\\w*; malformed; broke\\w*; commas?; brackets?; braces?; not valid; invalid; notepad; garbled; by hand; (?:not|[a-z]+n['’]t) (?:read|load|start)`,
    '構文; json ?の?エラー; 壊れ; 文字化け; カンマ; 括弧; メモ帳; 読み込め; 読めな; 解析; 手で; 書式; 起動し(?:な|ま)',
    '语法; json ?(?:错误|报错); 格式; 损坏; 坏了; 乱码; 逗号; 括号; 记事本; 解析; 手动; 读不了; 无法读取; 打不开; 启动不',
  ],
} as const satisfies Record<string, readonly [en: string, ja: string, zh: string]>;
