import { expect, test } from 'vitest';
import { allTopics, matchTopics } from '../../src/explain/match.ts';
import { explanations } from '../../src/explain/explanations.ts';
import { REFUSAL_CODES } from '../../src/model/of-studio/refusal.ts';

const causes = (text) => matchTopics(text).groups.map(([first]) => first);
const cautions = (text) => matchTopics(text).misleading.map(({ misleading }) => misleading);
const cli = (args) => `narraleaf ${args}`;

test.each(allTopics())('%s finds itself, alone or inside a pasted report', (id) => {
  expect([id, `Codex\n  ✖ Something is wrong  [${id}]\n`].map(causes)).toEqual([[id], [id]]);
});

test.each([
  ['en', /^[^一-龥]+$/],
  ['ja', /[ぁ-んァ-ン]|^[一-龥]+$/],
  ['zh', /^(?=[^]*[一-龥])[^ぁ-ん]+$/],
])('every topic has a title, a meaning and an action in %s', (language, script) => {
  const told = explanations(language, cli);
  const texts = allTopics().flatMap((id) => [told[id].title, told[id].meaning, told[id].action]);
  expect(texts.filter((text) => !script.test(text))).toEqual([]);
});

test.each(REFUSAL_CODES)('%s is found by its label in each language, alone or in a row of the Agent log', (code) => {
  const titles = ['en', 'ja', 'zh'].map((language) => explanations(language, cli)[code].title);
  const texts = titles.flatMap((title) => [title, `09:15:02\tstory_apply ${title} 12 ms`]);
  expect(texts.map(causes)).toEqual(texts.map(() => [code]));
});

test.each(REFUSAL_CODES)('%s is found where Studio, its logs and a client put it', (code) => {
  const texts = [
    `${code}: Something.\nHint: Something else.`,
    `⎿  Error: ${code}: Something.`,
    `2026-11-21T09:15:02.123Z [WARN] [MainProcess] [Agent] story_apply ${code} in 3ms (codex)`,
    JSON.stringify({ status: 'refused', code }),
    JSON.stringify({ content: [{ type: 'text', text: `${code}: Something.` }], isError: true }),
  ];
  expect(texts.map(causes)).toEqual(texts.map(() => [code]));
});

test.each([
  ['工程已冻结', 'frozen'],
  ['目录未授权', 'path_not_allowed'],
  ['工程未受信任', 'untrusted'],
  ['没有打开的工程', 'no_workspace'],
  ['Allow agents to make changes', 'studio.writes-off'],
  ['ＷＲＩＴＥＳ＿ＤＩＳＡＢＬＥＤ', 'writes_disabled'],
  ['ﾗｲﾌﾞｾｯｼｮﾝ中', 'live_session'],
  ['live-session', 'live_session'],
  ['the agent says: paused.', 'paused'],
  ['frozen と言われました', 'frozen'],
  ['Listening.', 'studio.listening'],
  ['未运行', 'studio.access-off'],
  ['起動できませんでした:', 'port.in-use'],
  ['起動できなかった：ポート 5000 はシステムによって予約されている', 'port.reserved'],
  ['无法启动：端口 5000 已被其他程序占用', 'port.in-use'],
  ['The endpoint moved to port 47219. Copy the connection configuration again.', 'client.port-mismatch'],
  ['\x1b[31mMissing or wrong bea\nrer token\x1b[0m', 'client.token-stale'],
  ['エージェントに NarraLeaf のツールがない', 'studio.not-running'],
  ['Agent 没有 NarraLeaf 的工具', 'studio.not-running'],
  ['接続が拒否される', 'client.port-mismatch'],
  ['Agent 操作了错误的项目', 'project.several-open'],
])('"%s" is %s', (text, id) => {
  expect([causes(text), matchTopics(text).approximate]).toEqual([[id], false]);
});

test.each([
  ['writes_disabeld', 'writes_disabled'],
  ['frozn', 'frozen'],
  ['Chnages not alowed', 'writes_disabled'],
  ['client.token-stael', 'client.token-stale'],
  ['許可されてないフォルダー', 'path_not_allowed'],
  ['it says stale_revison again', 'stale_revision'],
  ['conection refussed', 'client.port-mismatch'],
])('the typo in "%s" still finds %s', (text, id) => {
  expect([causes(text), matchTopics(text).approximate]).toEqual([[id], true]);
});

test.each([
  ['ECONNREFUSED: Unable to connect. Is the computer able to access the url?', 'client.port-mismatch', []],
  ['Server rejected the configured Authorization header (HTTP 401)', 'client.token-stale', []],
  [
    'Server rejected the configured Authorization header: {"error":"Unexpected Host header."}',
    'client.address-wrong',
    [],
  ],
  ['Server rejected the configured Authorization header (HTTP 403)', 'client.address-wrong', []],
  ['Dynamic Client Registration rejected (HTTP 401)', 'client.token-missing', ['login']],
  ['MCP server "narraleaf" connection timed out after 30000ms', 'client.legacy-sse', []],
  ['MCP endpoint not found at http://127.0.0.1:5000. Check the URL in your MCP config.', 'client.address-wrong', []],
  ['MCP startup failed: error sending request for url (http://127.0.0.1:5000/mcp)', 'client.port-mismatch', []],
  ['The narraleaf MCP server is not logged in. Run `codex mcp login narraleaf`.', 'client.token-stale', ['login']],
  ['unexpected server response: HTTP 404 Not Found', 'client.address-wrong', []],
  ['SSE error: ECONNREFUSED: Unable to connect.', 'client.port-mismatch', ['sse']],
  ['SSE error: Non-200 status code (401)', 'client.token-stale', ['sse']],
  ['SSE error: Non-200 status code (404)', 'client.address-wrong', ['sse']],
  ['SSE connect returned status 405', 'client.legacy-sse', []],
  ["Error during discovery for MCP server 'narraleaf': fetch failed", 'client.port-mismatch', []],
  ["MCP server 'narraleaf' requires authentication using: /mcp auth narraleaf", 'client.token-stale', ['login']],
  ['Error POSTing to endpoint: {"error":"Not found. The endpoint is /mcp."}', 'client.address-wrong', []],
  ['{"name":"narraleaf","status":"needs-auth"}', 'client.token-stale', ['login']],
  ['Fatal error: TypeError: fetch failed', 'client.port-mismatch', []],
  ['These entries are not valid MCP server configurations and were skipped: narraleaf', 'client.entry-invalid', []],
  ['spawn /Applications/NarraLeaf Studio.app/Contents/MacOS/NarraLeaf Studio ENOENT', 'bridge.executable-missing', []],
  ['NarraLeaf Studio is not running on this profile. Open it, then try again.', 'bridge.user-data-dir', []],
  ['NarraLeaf Studio is not running.', 'studio.not-running', []],
  ['NarraLeaf Studio could not be started: boom', 'bridge.executable-missing', []],
  ['Lost the connection to NarraLeaf Studio: socket hang up', 'studio.not-running', []],
  ['NarraLeaf Studio answered HTTP 401.', 'client.token-stale', []],
  ['NarraLeaf Studio answered HTTP 500.', 'studio.not-answering', []],
  ['NarraLeaf Studio answered something that is not JSON (HTTP 200).', 'studio.not-answering', []],
  ['Error: HTTP 503 Service Unavailable: upstream', 'network.proxy', []],
])('the one cause of "%s" is %s', (text, id, misleading) => {
  expect([causes(text), cautions(text)]).toEqual([[id], misleading]);
});

test.each([
  ['unavailable: The author switched off the agent tools of the plugin a.b.', ['plugin.tools-off', 'unavailable']],
  [
    'unknown_tool: The plugin a.b is not loaded in sea.\nHint: Projects that offer it: garden.',
    ['plugin.other-project', 'unknown_tool'],
  ],
  ['unknown_tool: The plugin a.b is not loaded in sea.', ['plugin.not-loaded', 'unknown_tool']],
  ['path_not_allowed: Declined by the author: /art/401/login.', ['folder.declined', 'path_not_allowed']],
  ['Not allowed: /art (one dialog asks about at most 5 folders; ask again for this one).', ['folder.too-many']],
  ['not_found: There is no scene called "Wrong project".', ['not_found']],
  ['check_failed: line 3: "Connection refused," she said.', ['check_failed']],
])('in "%s" the cause comes before its code, and a quotation is none', (text, ids) => {
  expect(causes(text)).toEqual(ids);
});

test.each([
  'the quick brown fox',
  'bash: foo: command not found',
  'She paused by the frozen lake.',
  '吾輩は猫である',
  '今天天气很好',
  '402',
  '...',
  'constructor',
  'hello world',
  'test',
  'the long way home',
  ...'project studio client port list use see available trusted sending caused'.split(' '),
  'Error: ENOENT at Object.openSync (node:internal/fs:1:1)',
  'Invalid API key · Please run /login',
  'API Error: 401 {"type":"authentication_error","message":"OAuth token has expired."}',
  'API Error: 503 upstream connect error',
  'npm error 404 Not Found - GET https://registry.example/foo',
  'error sending request for url (https://models.example/v1)',
  'ssh: connect to host example.com port 22: Connection refused',
  'Error: spawn git ENOENT',
  'Ripgrep not available: spawn /home/narraleaf/qwen/rg EACCES',
  'I forgot my Steam login',
  'look at the log in Studio',
  'トークン数の上限に達しました',
  '令牌用完了',
  'my character has no skill points',
  'Claude says that my character has no skill points',
  'the ship never left the old port',
  'the bridge scene is missing',
  'what is the bridge made of in chapter two',
  'she refused the call',
  'the publisher rejected my edit',
  "I can't write good dialogue",
  "my background doesn't load",
  "my game doesn't save",
  'the gallery is empty',
  'the music is paused',
  'I have two novels',
  'I forgot the password, and it is gone',
  "he can't reach the shelf",
  "it doesn't work",
  '主人公のスキルが足りない',
  'リレーの場面が書けない',
  '主角没有技能点',
  '我不会写台词',
  'My game could not start',
  'ゲームが起動できなかった',
  '游戏无法启动',
])('"%s" is about nothing', (text) => {
  expect(matchTopics(text).groups).toEqual([]);
});

test("another program's error does not hide ours in the same paste", () => {
  const other = 'API Error: 401 OAuth token has expired. Please run /login';
  const text = `${other}\nnarraleaf: Failed to connect`;
  expect([causes(text), cautions(text)]).toEqual([['client.port-mismatch'], []]);
  expect(causes('API Error: paused: Something.')).toEqual(['paused']);
});

test.each([
  ['Wait for the author to resume, then read the page or scene again before writing', 'paused'],
  ['Ask the author to leave the live session, or work read-only until it ends.', 'live_session'],
  ['Wait for the operation to finish, then try again.', 'frozen'],
  ['a version-control merge is unfinished', 'frozen'],
  ["Ask the author to trust the project (Studio's status bar, or Settings > Data > Trusted projects).", 'untrusted'],
  ['Call project_open with a project directory, or project_create to start one.', 'no_workspace'],
  ['Pass `project` with one of: /a, /b.', 'project.several-open'],
  ["Ask the author to allow them in Studio's Settings > Agent access, or do the work", 'plugin.tools-off'],
  ['Plugin tools come from the plugins an open project loads.', 'plugin.not-loaded'],
  ['Call tools/list for the tools this server offers.', 'unknown_tool'],
  ['[Agent] MCP endpoint stopped', 'studio.access-off'],
  ['There was an error reading or parsing claude_desktop_config.json: Unexpected token', 'client.config-unreadable'],
  ['Error loading config.toml: TOML parse error at line 3', 'client.config-unreadable'],
  ['the Agent log says Invalid arguments', 'invalid_args'],
  ['引数が無効と出ました', 'invalid_args'],
  ['提示已暂停', 'paused'],
])('"%s" is %s, alone or inside a question', (text, id) => {
  const texts = [text, `I asked for a new scene and this came back:\n${text}\nWhat should I do?`];
  expect(texts.map((each) => [causes(each), matchTopics(each).approximate])).toEqual(texts.map(() => [[id], false]));
});

test.each([
  ['client.port-mismatch', "the agent can't connect", '接続できない', 'Agent 连不上 Studio'],
  ['studio.not-running', "Claude doesn't have the NarraLeaf tools", 'ツールが表示されない', '找不到工具'],
  ['plugin.stale-list', "can't see the gallery tools", 'プラグインが使えません', '插件工具不见了'],
  ['writes_disabled', 'the agent can read but can’t write', 'エージェントが編集できない', '不能修改项目'],
  ['path_not_allowed', "it can't read my pictures folder", 'フォルダーが読めない', '无法读取文件夹'],
  ['client.token-stale', 'it asks me to log in', 'ログインを求められる', '它让我登录'],
  ['port.in-use', 'port 5000 is already in use', 'ポートが使用中', '端口被占用'],
  ['paused', 'the agent is paused', '一時停止されています', '被暂停了'],
  ['frozen', 'the project seems frozen', 'プロジェクトが凍結されています', '项目被冻结了'],
  ['untrusted', 'my project is not trusted', 'プロジェクトが信頼されていません', '项目不受信任'],
  ['no_workspace', 'it thinks no project is open', 'プロジェクトが開いていない', '没有打开项目'],
])("%s is a guess from the author's own words in each language", (id, ...texts) => {
  expect(texts.map((text) => [causes(text), matchTopics(text).approximate])).toEqual(texts.map(() => [[id], true]));
});

test('in a pasted report, what is wrong comes before what is fine', () => {
  expect(causes('studio.listening client.ok client.token-stale')).toEqual([
    'client.token-stale',
    'studio.listening',
    'client.ok',
  ]);
});

test.each(['a_', '1.'])('a label is still found after a megabyte of "%s"', (filler) => {
  expect(causes(`${filler.repeat(500_000)}\nPaused`)).toEqual(['paused']);
});
