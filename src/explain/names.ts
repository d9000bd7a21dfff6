import { TOKEN } from './causes.ts';
import type { Topic } from './topic.ts';

/**
 * Short labels from Studio's UI, in its three languages, and what each one means. They are common words, so they match
 * only when they stand alone: "Not found" is a status in Studio's Agent log, but "command not found" is not.
 */
export const NAMES: readonly (readonly [topics: readonly Topic[], ...labels: string[]])[] = [
  [['writes_disabled'], 'Changes not allowed', '変更は許可されていない', '未允许修改'],
  [['paused'], 'Paused', '一時停止中', '已暂停', 'Resume agent', 'エージェントを再開', '恢复 Agent', '继续 Agent'],
  [['frozen'], 'Project frozen', 'プロジェクトは凍結中', '项目已冻结', '工程已冻结'],
  [['live_session'], 'Live session running', 'ライブセッション中', '实时会话进行中'],
  [['stale_revision'], 'Changed since read', '読み取り後に変更あり', '内容已变更'],
  [['check_failed'], 'Check failed', 'チェック不合格', '检查未通过'],
  [['not_found'], 'Not found', '見つからない', '未找到'],
  [['path_not_allowed'], 'Folder not allowed', '許可されていないフォルダー', '文件夹未授权', '目录未授权'],
  [['untrusted'], 'Project not trusted', '信頼されていないプロジェクト', '项目未受信任', '工程未受信任'],
  [['untrusted'], 'Not trusted', '未信頼', '未受信任'],
  [['no_workspace'], 'No open project', '開いているプロジェクトがない', '没有打开的项目', '没有打开的工程'],
  [['invalid_args'], 'Invalid arguments', '引数が無効', '参数无效'],
  [['unknown_tool'], 'Unknown tool', '不明なツール', '未知工具'],
  [['unavailable'], 'Unavailable', '実行できない', '无法执行'],
  [['internal'], 'Internal error', '内部エラー', '内部错误'],

  // The statuses that Studio's Settings screen shows.
  [['studio.listening'], 'Listening', '待ち受け中', '运行中'],
  [['studio.access-off', 'studio.not-serving'], 'Not running', '停止中', '未运行'],
  [['port.in-use', 'port.reserved'], 'Could not start', '起動できなかった', '起動できませんでした', '无法启动'],

  [['studio.access-off'], 'Agent access', 'エージェント連携', 'Agent 接入'],
  [['studio.access-off'], 'Allow agents to connect', 'エージェントの接続を許可', '允许 Agent 连接'],
  [['studio.access-off'], 'Enable agent access', 'エージェント連携を有効にする', '启用 Agent 接入'],
  [
    ['studio.writes-off'],
    'Allow agents to change projects',
    'エージェントによるプロジェクトの変更を許可',
    '允许 Agent 修改项目',
  ],
  [['studio.writes-off'], 'Allow agents to make changes', 'エージェントによる変更を許可', '允许 Agent 修改工程'],
  [['plugin.tools-off'], 'Plugin tools', 'プラグインのツール', '插件工具'],
  [
    ['path_not_allowed'],
    'Folders agents may import from',
    'エージェントが読み込めるフォルダー',
    '允许 Agent 导入的文件夹',
  ],
  [['path_not_allowed'], '素材を読み込めるフォルダー', '允许导入素材的文件夹'],

  [['help.bridge'], 'Bridge', 'ブリッジ', '桥接', '桥接程序', '--mcp-stdio'],
  [['help.relay'], 'Relay', 'リレー', '中继'],

  [['folder.pending'], 'pending'],
  [['folder.declined'], 'declined', 'denied'],
  [['folder.never'], 'Not allowed'],
  [['folder.too-many'], 'tooMany'],
  [TOKEN, '401', 'Authenticate', 'Log in', 'Sign in', 'ログイン', '登录'],
  [TOKEN, 'Token', 'トークン', '令牌', 'Access token', 'アクセストークン', '访问令牌'],
  [
    ['client.token-stale'],
    'Regenerate access token',
    'アクセストークンを再生成',
    '重新生成访问令牌',
    'Replace the token',
  ],
  [['client.origin-header', 'client.address-wrong'], '403'],
  [['client.address-wrong'], '404'],
  [['client.legacy-sse'], '405', 'SSE'],
  [['client.port-mismatch'], '54080'],
  [['studio.access-off'], '32001'],
  [['studio.not-running'], '32002'],
];
