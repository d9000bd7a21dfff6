import type { Catalog, Language } from '../../model/language.ts';

// The labels in Studio's user interface, copied exactly so that the user can find them on screen.
const en = {
  settings: 'Settings',
  agentAccess: 'Agent access',
  address: 'Endpoint address',
  allowConnect: 'Allow agents to connect',
  allowWrites: 'Allow agents to change projects',
  fullAccess: 'Allow agents full access',
  port: 'Endpoint port',
  regenerateToken: 'Regenerate access token',
  importFolders: 'Folders agents may import from',
  pluginTools: 'Plugin tools',
  resumeAgent: 'Resume agent',
  agentLog: 'Agent log',
  exportLog: 'Export…',
  notTrusted: 'Not trusted',
  folderPrompt: 'Allow agents to read folders?',
  allowFolder: 'Allow this folder',
  denyFolder: 'Deny',
  agentApp: 'Agent application',
  // We translated the next two labels from Studio's Japanese and Chinese UI, so its real English labels may differ.
  installSkill: 'Install skill',
  saveSkill: 'Save zip…',
};

const ja: typeof en = {
  settings: '設定',
  agentAccess: 'エージェント連携',
  address: 'エンドポイントのアドレス',
  allowConnect: 'エージェントの接続を許可',
  allowWrites: 'エージェントによるプロジェクトの変更を許可',
  fullAccess: 'エージェントにフルアクセスを許可',
  port: 'エンドポイントのポート',
  regenerateToken: 'アクセストークンを再生成',
  importFolders: 'エージェントが読み込めるフォルダー',
  pluginTools: 'プラグインのツール',
  resumeAgent: 'エージェントを再開',
  agentLog: 'エージェントログ',
  exportLog: '書き出す…',
  notTrusted: '未信頼',
  folderPrompt: 'エージェントにフォルダーの読み取りを許可する？',
  allowFolder: 'このフォルダーへのアクセスを許可',
  denyFolder: '拒否',
  agentApp: 'エージェントアプリ',
  installSkill: 'スキルをインストール',
  saveSkill: 'zip を保存…',
};

const zh: typeof en = {
  settings: '设置',
  agentAccess: 'Agent 接入',
  address: '端点地址',
  allowConnect: '允许 Agent 连接',
  allowWrites: '允许 Agent 修改项目',
  fullAccess: '允许 Agent 完全访问',
  port: '端点端口',
  regenerateToken: '重新生成访问令牌',
  importFolders: '允许 Agent 导入的文件夹',
  pluginTools: '插件工具',
  resumeAgent: '恢复 Agent',
  agentLog: 'Agent 日志',
  exportLog: '导出…',
  notTrusted: '未受信任',
  folderPrompt: '允许 Agent 读取文件夹？',
  allowFolder: '允许访问此文件夹',
  denyFolder: '拒绝',
  agentApp: 'Agent 应用',
  installSkill: '安装 Skill',
  saveSkill: '保存 zip 文件…',
};

export const labels: Catalog<typeof en> = { en, ja, zh };

export function settingsPath(language: Language, row: keyof typeof en): string {
  const label = labels[language];
  return `${label.settings} → ${label.agentAccess} → ${label[row]}`;
}

/** Returns the path through Studio's settings screen to its "Install skill" or "Save zip…" button. */
export function skillButton(language: Language, button: 'installSkill' | 'saveSkill'): string {
  return `${settingsPath(language, 'agentApp')} → ${labels[language][button]}`;
}
