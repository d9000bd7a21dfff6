import { NO_PLUGIN_TOOLS, NO_TOOLS, NOBODY_LISTENS, NOT_LISTED, TOKEN, type Causes } from './causes.ts';

/** The kinds of error message that suggest the wrong cause. The `explain` command has a warning for each kind. */
export type Misleading = 'login' | 'sse' | 'exists' | 'no-command' | 'too-large';

export interface Sign extends Causes {
  /**
   * The phrases or regexes that identify an error message. A phrase ignores case and punctuation, and `…` in a phrase
   * matches a few words. Write the shortest phrase that all versions of the message share. A regex is tested against
   * the lower-cased message, with its punctuation intact.
   */
  readonly says: readonly (string | RegExp)[];
}

const CONFIG_FILE = String.raw`(?:claude_desktop_config\.json|\.claude\.json|mcp[\w-]*\.json|config\.toml|opencode\.json|\.gemini.settings\.json)`;

const commandNotFound = (program: string): RegExp =>
  new RegExp(
    String.raw`\b${program}['"”]? ?(?:is not recognized|は、(?:内部コマンド|コマンドレット)|不是内部或外部命令|项识别为|: (?:command not found|未找到命令|コマンドが見つかりません))|command not found: ${program}\b`,
  );

const httpStatus = (code: number): RegExp =>
  new RegExp(String.raw`(?:http(?:/[\d.]+)?|status|code|error|エラー|错误|状态码)[\s:=("']{0,4}${code}(?!\d)`);

const NO_CLIENT_COMMAND = commandNotFound('(?:claude|codex|gemini|opencode|copilot)');
/** Matches the errors with which AI model providers say that a request exceeds the model's context window. */
export const CONTEXT_FULL =
  /\bprompt is too long|\bconversation (?:is )?too long|context_length_exceeded|maximum context length|exceeds the context window|maximum length for this conversation/;
const TOO_LARGE = [httpStatus(413), 'Request body too large', 'Payload Too Large'];
const LOGIN_REQUESTS = [
  'not logged in',
  'mcp login',
  'OAuth',
  'Dynamic Client Registration',
  'requires authentication',
  'authentication required',
  'auth required',
  'needs authentication',
  'needs-auth',
  'mcp auth',
  'Authenticate',
  '認証が必要',
  '需要认证',
  '身份验证',
];

/** Error messages that reliably identify a cause. Matches are shown in this list's order, so list root causes first. */
export const SURE_SIGNS: readonly Sign[] = [
  {
    topics: ['help.command-not-found'],
    says: [commandNotFound('narraleaf(?:-doctor)?'), /\bnarraleaf(?:-doctor)?\.ps1\b/],
  },
  {
    topics: ['help.unsigned'],
    says: [
      'SmartScreen',
      'Smart App Control',
      'Windows protected your PC',
      'PC が保護されました',
      'Windows 已保护你的电脑',
      'Apple could not verify',
      'developer cannot be verified',
    ],
  },
  { topics: ['help.conversation-too-long'], says: [CONTEXT_FULL, '会話が長すぎ', '对话太长', '对话过长'] },
  { topics: ['client.setting-refused'], says: ['required MCP servers failed to initialize'] },
  { topics: ['client.setting-refused', 'client.token-missing', 'client.entry-invalid'], says: ['bad file reference'] },
  {
    topics: ['port.reserved'],
    says: ['reserved by the system', 'listen EACCES', 'システムによって予約', '已被系统保留'],
  },
  {
    topics: ['port.in-use'],
    says: [
      'in use by another program',
      'EADDRINUSE',
      'address already in use',
      '他のプログラムが使用',
      '已被其他程序占用',
    ],
  },
  {
    topics: ['studio.access-off'],
    says: ['agent access is turned off', 'agent access is off', 'エージェント連携がオフ', 'Agent 接入已关闭'],
  },
  { topics: ['bridge.user-data-dir', 'studio.not-running'], says: ['not running on this profile'] },
  {
    topics: ['studio.not-running', 'port.in-use', 'port.reserved', 'studio.not-serving'],
    says: ['did not start serving', 'did not start in time', '時間内に起動しなかった', '未能及时启动'],
  },
  {
    topics: ['bridge.executable-missing'],
    says: [
      'Studio could not be started',
      'spawn … ENOENT',
      'spawn … EACCES',
      'Executable not found in',
      'MCP startup failed … os error 2',
      'MCP startup failed: program not found',
    ],
  },
  {
    topics: ['client.origin-header'],
    says: ['requests from web pages', 'Web ページからのリクエスト', '来自网页的请求'],
  },
  {
    topics: ['client.address-wrong'],
    says: ['Unexpected Host header', 'The endpoint is /mcp', 'MCP endpoint not found'],
  },
  { topics: ['client.token-missing', 'client.token-stale'], says: ['Dynamic Client Registration'] },
  {
    topics: TOKEN,
    says: ['wrong bearer token', 'missing bearer token', 'Token replaced', 'トークンがない', '令牌缺失', '令牌错误'],
  },
  { topics: ['studio.token-rejected'], says: ['does not accept the token in its own settings'] },
  { topics: ['client.port-mismatch'], says: ['endpoint moved to', 'moved from the old default port'] },
  {
    topics: NOBODY_LISTENS,
    says: [
      'ECONNREFUSED',
      'connection refused',
      'connection is refused',
      'connection was refused',
      'ConnectionRefused',
      'actively refused',
      'os error 10061',
      '接続が拒否',
      '拒否されたため、接続できません',
      '连接被拒绝',
      '积极拒绝',
    ],
  },
  { topics: ['client.shadowed'], says: ['is defined in multiple scopes'] },
  {
    topics: ['client.entry-invalid'],
    says: [
      'not valid MCP server configurations',
      'invalid MCP server config',
      'has a url but no type',
      'Invalid MCP server name',
      'invalid server name',
      'Error in: mcpServers.narraleaf',
      'Configuration is invalid at … mcp.narraleaf',
      'invalid transport in mcp_servers',
    ],
  },
  { topics: ['client.outdated', 'client.entry-invalid'], says: ['missing field command'] },
  { topics: ['client.token-missing'], says: ['Environment variable … for MCP server'] },
  { topics: ['client.disabled'], says: ['disabled because this folder is untrusted'] },
  { topics: ['client.token-stale', 'client.port-mismatch'], says: ['MCP server … already exists in'] },
  { topics: ['client.call-limit'], says: ['timed out awaiting tools/call'] },
  {
    topics: ['client.tool-cap'],
    says: [
      /more than \d+ tools|\btools\W+array too long|exceeding total tools limit|at most \d+ function declarations/,
    ],
  },
  {
    topics: ['client.calls-refused'],
    says: [
      'requires approval, but approval policy is never',
      "running in don't ask mode",
      'requested permissions to use mcp',
      'could not request permission from user',
      'specified a rule which prevents',
      'interactive approval is unavailable',
      'no interactive user response',
    ],
  },
  {
    topics: ['client.local-scope'],
    says: [
      'one folder only',
      'only in one folder',
      'only … in one folder',
      'つのフォルダーにしかない',
      '只在某一个文件夹',
      '只在一个文件夹',
    ],
  },
  {
    topics: ['project.several-open'],
    says: [
      'more than one project is open',
      'a write must say which one',
      'Pass project with one of',
      'Pass project with the path of one of them',
      'wrong project',
      '別のプロジェクトで作業',
      '错误的项目',
    ],
  },

  { topics: ['plugin.tools-off'], says: ['switched off the agent tools', /plugin tools switched off for: (?!none\b)/] },
  { topics: ['plugin.other-project'], says: ['Projects that offer it'] },
  {
    topics: ['plugin.not-loaded', 'plugin.failed', 'plugin.tools-off'],
    says: [
      'has a plugin offering',
      'not loaded in any open project',
      'No plugin loaded in this project',
      /^(?![^]*projects that offer it)[^]*?the plugin \S+ is not loaded in/,
    ],
  },
  { topics: ['plugin.failed'], says: ['Ignored reported agent tools', 'plugin … failed to load'] },

  {
    topics: ['folder.pending'],
    says: [
      'Waiting for the author',
      'is asking the author to allow',
      'Allow agents to read folders',
      'Allow the agent to read a folder',
      'フォルダーの読み取りを許可する',
      '允许 Agent 读取文件夹',
    ],
  },
  { topics: ['folder.declined'], says: ['Declined by the author', 'The author declined'] },
  {
    topics: ['folder.never'],
    says: ['never opened to agents', 'never handed that folder', 'Name the specific folder'],
  },
  {
    topics: ['folder.too-many'],
    says: [
      'at most 5 folders',
      'more than five folders',
      'more than 5 folders',
      'つを超えるフォルダー',
      '超过 5 个文件夹',
      '超过五个文件夹',
    ],
  },

  // The entries below match the wording of Studio's tool-call errors, since an AI agent may quote an error without its
  // error code (such as `writes_disabled`).
  {
    topics: ['writes_disabled'],
    says: [
      'has not allowed agents to',
      'Write access for agents is switched off',
      'Ask the author to turn on Allow agents to',
      'Changes not allowed',
      '変更は許可されていない',
      '未允许修改',
    ],
  },
  { topics: ['paused'], says: ['author paused the agent', 'taken over Dev Mode', 'Wait for the author to resume'] },
  {
    topics: ['live_session'],
    says: [
      'live session is running',
      'leave the live session',
      'Live session running',
      'ライブセッション中',
      '实时会话进行中',
    ],
  },
  {
    topics: ['frozen'],
    says: [
      'not accepting changes',
      'past version is open for viewing',
      'author froze the project',
      'version-control merge is unfinished',
      'Studio is in recovery mode',
      'window has taken the project over',
      'Project frozen',
      'project is frozen',
      'プロジェクトは凍結中',
      '项目已冻结',
      '工程已冻结',
    ],
  },
  {
    topics: ['untrusted'],
    says: [
      'is not trusted in Studio',
      'its code may not run here',
      'Ask the author to trust the project',
      'Project not trusted',
      '信頼されていないプロジェクト',
      '项目未受信任',
      '工程未受信任',
    ],
  },
  {
    topics: ['no_workspace'],
    says: [
      'No project is open in Studio',
      'project is not open in Studio',
      'window went away',
      'Call project_open with a project directory',
      'or call project_open first',
      '開いているプロジェクトがない',
      '没有打开的项目',
      '没有打开的工程',
    ],
  },
  {
    topics: ['path_not_allowed'],
    says: [
      'outside the project and the folders',
      'Paths must be absolute',
      'Folder not allowed',
      '許可されていないフォルダー',
      '文件夹未授权',
      '目录未授权',
    ],
  },
  { topics: ['stale_revision'], says: ['Changed since read', '読み取り後に変更あり'] },
  { topics: ['unknown_tool'], says: ['There is no tool called', 'for the tools this server offers'] },
  { topics: ['invalid_args'], says: ['inputSchema in tools/list'] },
  { topics: ['not_found'], says: ['is not a NarraLeaf project'] },
  {
    topics: ['unavailable'],
    says: ['workspace did not answer … within', 'window reloaded, or its page crashed', 'timed out before it started'],
  },
  { topics: ['internal'], says: ['Studio failed while running'] },

  // Phrases from the output of Studio's `agent_status` tool.
  { topics: ['project.untrusted'], says: ['NOT TRUSTED by the author'] },
  { topics: ['project.paused'], says: ['PAUSED by the author'] },
  { topics: ['project.not-answering'], says: ['not answering yet', 'did not answer agent calls in time'] },
  { topics: ['studio.writes-off'], says: ['Write access: OFF', 'Write access withdrawn'] },
];

/**
 * Error messages that do not reliably identify a cause: for example, the opencode app says "SSE error" for every
 * failure, and Claude Code blames the Authorization header when the Host header was refused. They are tried only if
 * nothing in `SURE_SIGNS` matches, and only the first match is used.
 */
export const WEAK_SIGNS: readonly Sign[] = [
  { topics: ['client.legacy-sse'], says: [httpStatus(405), 'Method Not Allowed'] },
  { topics: ['invalid_args'], says: TOO_LARGE },
  { topics: ['client.address-wrong', 'client.origin-header'], says: [httpStatus(403), '403 Forbidden'] },
  { topics: TOKEN, says: [httpStatus(401), 'Unauthorized', 'rejected the configured Authorization', 'invalid token'] },
  { topics: ['client.address-wrong'], says: [httpStatus(404), '404 Not Found'] },
  {
    topics: ['network.proxy'],
    says: [httpStatus(407), httpStatus(502), httpStatus(503), 'Bad Gateway', 'tunneling socket'],
  },
  // Studio sends HTTP 400 only for invalid JSON (code -32700), so any other 400 comes from a proxy or another program.
  { topics: ['network.proxy', 'port.in-use'], says: [/^(?![^]*-32700)[^]*?(?:http|status code)\W{1,3}400(?!\d)/] },
  { topics: TOKEN, says: [...LOGIN_REQUESTS, 'bearer token', 'wrong token'] },
  {
    topics: ['client.config-unreadable', 'client.setting-refused'],
    says: [
      new RegExp(
        String.raw`(?:pars(?:e|ing)|invalid|not valid|corrupt|error (?:loading|in)|failed to (?:read|load))[^\n]{0,200}${CONFIG_FILE}`,
      ),
      new RegExp(String.raw`${CONFIG_FILE}[^\n]{0,120}(?:parse error|not valid json|corrupt|unexpected token)`),
      'Please fix the configuration',
    ],
  },
  { topics: ['client.entry-misplaced'], says: [/`(?:mcp_?servers|mcp|servers|narraleaf)` is ignored/] },
  { topics: NOT_LISTED, says: ['No MCP servers configured', 'No MCP server found with name', 'No MCP server named'] },
  {
    // These errors mean that a stdio server exited. The mcp-remote proxy also exits if its token or port is wrong.
    topics: ['bridge.no-answer', 'bridge.executable-missing', 'client.entry-invalid', ...TOKEN, 'client.port-mismatch'],
    says: [
      /-32000\W+connection closed/,
      'connection closed: initialize response',
      'Server transport closed unexpectedly',
      'Server disconnected',
    ],
  },
  {
    topics: ['client.argument-split', 'bridge.executable-missing'],
    says: [/['"][a-z]:\\program['"]/],
  },
  {
    topics: ['bridge.executable-missing'],
    says: [commandNotFound(String.raw`(?:npx|node|mcp-remote|narraleaf.studio)`)],
  },
  // An error like `claude: command not found` probably means that the user tried to add Studio with the client's own
  // CLI. The advice for `client.not-configured` is to run our `setup` command, which works without that CLI.
  { topics: ['client.not-configured'], says: [NO_CLIENT_COMMAND] },
  {
    topics: ['client.call-limit', 'studio.not-answering'],
    says: ['Request timed out', 'The operation timed out', /\b(?:tool|mcp request)\b[^\n]{0,80}timed out after/],
  },
  {
    topics: ['client.call-limit', 'studio.not-running'],
    says: [
      /(?:executing tool|tool call|calling tool|mcp tool)[^\n]{0,200}fetch failed|(?:headers|body) ?timeout ?error/,
    ],
  },
  {
    topics: ['studio.not-running', 'bridge.user-data-dir'],
    says: [
      'Studio is not running',
      'Studio is not serving',
      'Lost the connection to NarraLeaf',
      'connection to NarraLeaf Studio was lost',
      'Studio が動いていない',
      'Studio が起動していない',
      'Studio 未运行',
    ],
  },
  {
    topics: ['studio.not-answering', 'port.in-use'],
    says: [
      'Studio answered HTTP',
      'answered something that is not JSON',
      'Studio refused the request',
      'Studio never answered',
      /-32700\b/,
    ],
  },
  {
    topics: ['port.in-use', 'port.reserved'],
    says: [
      /(?:could not start|起動できなかった|起動できませんでした|无法启动) ?:/,
      'endpoint could not start',
      'endpoint stays where it was',
    ],
  },
  {
    topics: [...NOBODY_LISTENS, 'network.proxy'],
    vague: true,
    says: [
      'error sending request',
      'fetch failed',
      'Unable to connect',
      'Failed to connect',
      'Failed to reconnect',
      '接続できません',
      '无法连接',
      'MCP startup failed',
      'failed to initialize MCP client',
      /narraleaf\W{1,4}failed/,
      /\bcan(?:no|['’])t (?:access|reach|open)\W{1,3}(?:http:..)?(?:127\.0\.0\.1|localhost)/,
    ],
  },
  { topics: ['client.legacy-sse'], says: ['SSE error', 'SSE connect', 'HTTP+SSE'] },
  {
    topics: ['client.legacy-sse', 'port.in-use', 'studio.not-answering'],
    says: ['connection timed out', 'never connects', 'いつまでも接続できない', '始终连不上'],
  },
  {
    topics: NO_PLUGIN_TOOLS,
    says: [
      'not see … plugin',
      'plugin … missing',
      'プラグインのツールが見えない',
      'プラグインのツールがない',
      '看不到 … 插件',
    ],
  },
  {
    topics: NO_TOOLS,
    vague: true,
    says: [
      'no NarraLeaf tools',
      'has no tools',
      'No such tool available',
      'Disconnected',
      'ツールがない',
      'ツールがありません',
      '没有 … 工具',
    ],
  },
  {
    topics: ['plugin.not-loaded', 'plugin.failed', 'plugin.tools-off'],
    says: [
      'plugins an open project loads',
      'plugin is not loaded in this project',
      'for the tools the open projects offer',
    ],
  },
  { topics: ['plugin.tools-off'], says: ["Ask the author to allow them in Studio's Settings"] },
  { topics: ['frozen'], says: ['Wait for the operation to finish, then try again'] },
  { topics: ['path_not_allowed'], says: ['not an absolute path'] },
  { topics: ['studio.access-off'], says: ['MCP endpoint stopped'] },
  { topics: ['folder.never'], says: [/(?<![a-z] )not allowed:/] },
  { topics: ['folder.pending'], says: [/["'`]pending["'`]/] },
  { topics: ['studio.access-off'], says: [/-32001\b/] },
  { topics: ['studio.not-running'], says: [/-32002\b/] },
  {
    topics: ['help.relay'],
    says: [/\bstudio_(?:wait|more|read|write|doctor)\b/, whatIsQuestion('relay', 'リレー', '中继')],
  },
  { topics: ['help.bridge'], says: [whatIsQuestion('bridge', 'ブリッジ', '桥接(?:程序)?')] },
  { topics: ['studio.listening'], says: ['MCP endpoint listening on'] },
  { topics: ['client.disabled'], says: [/narraleaf\b[^\n]{0,120}\b(?:disabled|pending approval)\b/] },
];

/** Errors that suggest the wrong cause, such as "not logged in" for a wrong token. `topics` are the real causes. */
export const MISLEADING_SIGNS: readonly (Sign & { readonly misleading: Misleading })[] = [
  { misleading: 'login', topics: TOKEN, says: [...LOGIN_REQUESTS, 'log in', 'login', 'sign in', 'ログイン', '登录'] },
  { misleading: 'sse', topics: [...TOKEN, ...NOBODY_LISTENS, 'client.address-wrong'], says: ['SSE error'] },
  {
    misleading: 'exists',
    topics: ['client.token-stale', 'client.port-mismatch'],
    says: ['MCP server … already exists in'],
  },
  { misleading: 'no-command', topics: ['client.not-configured'], says: [NO_CLIENT_COMMAND] },
  { misleading: 'too-large', topics: ['invalid_args'], says: TOO_LARGE },
];

function whatIsQuestion(en: string, ja: string, zh: string): RegExp {
  return new RegExp(
    String.raw`\bwhat(?: is|['’]s) (?:the |a )?${en}\W{0,3}$|${ja}(?:とは|って)|什么是${zh}|${zh}是什么`,
  );
}
