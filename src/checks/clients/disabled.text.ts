import * as v from 'valibot';
import { BLOCK_REASONS } from '../../clients/source.ts';
import { extensionMessages } from '../../messages/extension.ts';
import type { Language } from '../../model/language.ts';
import { text } from '../../model/text-kinds.ts';
import { en, ja, zh } from '../client-phrases.ts';
import { defineFinding, type FindingText, type MaskedFinding } from '../define-finding.ts';

const clientDisabled = defineFinding('client.disabled', () => ({
  details: v.object({
    reason: v.picklist(BLOCK_REASONS),
    key: v.optional(text('key')),
    /** The folders in which the client has disabled Studio's server. Absent when it is disabled in all folders. */
    folders: v.optional(v.array(text('project-folder'))),
  }),
  en: {
    report: (f, w) => {
      if (isOfExtension(f)) return extensionText('en');
      const { reason, key, folders } = f.details;
      const where = folders ? ` in ${en.folders(folders)}` : '';
      return {
        'switched-off': {
          summary: `NarraLeaf is switched off${where} by "${key}" in ${f.file}`,
          remedy: `Switch it on in ${en.who(f)}, or remove that setting`,
        },
        listed: {
          summary: `NarraLeaf is switched off${where}: ${f.file} lists it under "${key}"`,
          remedy: `Switch it on with /mcp in ${en.who(f)}, or take it off that list`,
        },
        policy: {
          summary: `NarraLeaf is blocked${where} by ${key ? `"${key}" in ` : ''}${f.file}`,
          remedy: 'Allow NarraLeaf there, or ask the person who manages this computer',
        },
        untrusted: {
          summary: folders
            ? `${en.who(f)} does not trust ${en.folders(folders)}, so it does not start NarraLeaf there`
            : `${en.who(f)} trusts no folder yet, so it does not start NarraLeaf`,
          remedy: `Start ${en.who(f)} in the folder where you work and, if you trust that folder, say so when it asks`,
        },
        unapproved: {
          summary: `The entry in ${f.file} is waiting for your approval`,
          remedy: `Start ${en.who(f)} in that folder and approve the NarraLeaf server when it asks`,
        },
        'needs-auth': {
          summary: `${en.who(f)} was turned away a moment ago, and for now does not try NarraLeaf again. It noted that in ${f.file}`,
          remedy: en.fixAdvice(f, w),
        },
      }[reason];
    },
    explain: (cli) => ({
      title: 'NarraLeaf is switched off in the agent app',
      meaning:
        'The entry is there, but it is switched off, blocked by a policy or waiting for your approval, or the app does not trust the folder.',
      action: `Run ${cli('doctor')} to see which setting does it, and change that in the agent app.`,
    }),
  },
  ja: {
    report: (f, w) => {
      if (isOfExtension(f)) return extensionText('ja');
      const { reason, key, folders } = f.details;
      const where = folders ? `${ja.folders(folders)} では、` : '';
      return {
        'switched-off': {
          summary: `${where}${f.file} の「${key}」で NarraLeaf が無効になっています`,
          remedy: `${ja.who(f)} で有効にするか、その設定を削除してください`,
        },
        listed: {
          summary: `${where}${f.file} の「${key}」に入っているため、NarraLeaf が無効になっています`,
          remedy: `${ja.who(f)} の /mcp で有効にするか、その一覧から外してください`,
        },
        policy: {
          summary: `${where}${f.file}${key ? ` の「${key}」` : ' '}によって NarraLeaf がブロックされています`,
          remedy: 'そこで NarraLeaf を許可するか、パソコンの管理者に依頼してください',
        },
        untrusted: {
          summary: folders
            ? `${ja.who(f)} が ${ja.folders(folders)} を信頼していないため、そこでは NarraLeaf が使われません`
            : `${ja.who(f)} がまだどのフォルダーも信頼していないため、NarraLeaf が使われません`,
          remedy: `作業フォルダーで ${ja.who(f)} を起動し、信頼できるフォルダーであれば、確認の画面で信頼してください`,
        },
        unapproved: {
          summary: `${f.file} の接続設定が承認待ちです`,
          remedy: `そのフォルダーで ${ja.who(f)} を起動し、確認の画面で NarraLeaf のサーバーを承認してください`,
        },
        'needs-auth': {
          summary: `${ja.who(f)} は少し前に接続を断られたことを ${f.file} に記録していて、しばらく NarraLeaf に接続し直しません`,
          remedy: ja.fixAdvice(f, w),
        },
      }[reason];
    },
    explain: (cli) => ({
      title: 'エージェントアプリ側で NarraLeaf がオフになっています',
      meaning:
        '接続設定はありますが、無効にされているか、ポリシーで禁止されているか、承認待ちか、アプリがそのフォルダーを信頼していません。',
      action: `${cli('doctor')} で原因の設定を確かめ、エージェントアプリ側で変更してください。`,
    }),
  },
  zh: {
    report: (f, w) => {
      if (isOfExtension(f)) return extensionText('zh');
      const { reason, key, folders } = f.details;
      const where = folders ? `在 ${zh.folders(folders)} 中，` : '';
      return {
        'switched-off': {
          summary: `${where}${f.file} 里的“${key}”停用了 NarraLeaf`,
          remedy: `请在 ${zh.who(f)} 中启用它，或删除这项设置`,
        },
        listed: {
          summary: `${where}NarraLeaf 已停用：它被列在 ${f.file} 的“${key}”中`,
          remedy: `请在 ${zh.who(f)} 中用 /mcp 启用它，或把它从该列表中移除`,
        },
        policy: {
          summary: `${where}NarraLeaf 被 ${f.file}${key ? ` 里的“${key}”` : ' '}禁止了`,
          remedy: '请在那里允许 NarraLeaf，或联系这台电脑的管理员',
        },
        untrusted: {
          summary: folders
            ? `${zh.who(f)} 未信任 ${zh.folders(folders)}，所以不会在那里启动 NarraLeaf`
            : `${zh.who(f)} 还没有信任任何文件夹，所以不会启动 NarraLeaf`,
          remedy: `请在工作文件夹中启动 ${zh.who(f)}；如果你信任该文件夹，就在询问时选择信任`,
        },
        unapproved: {
          summary: `${f.file} 中的连接配置正在等你批准`,
          remedy: `请在该文件夹中启动 ${zh.who(f)}，并在询问时批准 NarraLeaf 服务器`,
        },
        'needs-auth': {
          summary: `${zh.who(f)} 刚才连接被拒，并记在了 ${f.file} 里，所以暂时不会再连接 NarraLeaf`,
          remedy: zh.fixAdvice(f, w),
        },
      }[reason];
    },
    explain: (cli) => ({
      title: 'NarraLeaf 在 Agent 应用中被关闭了',
      meaning: '连接配置存在，但已被停用、被策略禁止、还在等你批准，或者应用不信任所在的文件夹。',
      action: `请运行 ${cli('doctor')} 查看是哪项设置，再到 Agent 应用中修改。`,
    }),
  },
}));

export const disabledFindings = [clientDisabled] as const;

function isOfExtension({ scope, clients, details }: MaskedFinding<{ reason: string }>): boolean {
  return scope === 'plugin' && details.reason === 'switched-off' && clients?.includes('claude-desktop') === true;
}

function extensionText(language: Language): FindingText {
  const { switchedOff, switchOn } = extensionMessages[language];
  return { summary: switchedOff, remedy: switchOn };
}
