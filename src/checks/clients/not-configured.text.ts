import * as v from 'valibot';
import { CLIENTS } from '../../clients/index.ts';
import type { Language } from '../../model/language.ts';
import { en, ja, setupArguments, zh } from '../client-phrases.ts';
import { defineFinding, type MaskedFinding } from '../define-finding.ts';

const clientNotConfigured = defineFinding('client.not-configured', () => ({
  /** `open` is true if the unconfigured app seems to be in use: it is running, and no other app has called Studio. */
  details: v.object({ installed: v.boolean(), open: v.optional(v.boolean()) }),
  en: {
    report: (f, w) =>
      f.clients?.length
        ? {
            summary: `${en.who(f)} ${f.details.open ? 'is open, but ' : ''}${f.clients.length > 1 ? 'have' : 'has'} no entry for NarraLeaf${f.details.installed ? '' : ', and seems not to be installed'}`,
            remedy: `To connect: ${w.cli(setupArguments(f))}${wrongScreenWarnings(f, 'en')}`,
          }
        : {
            summary: 'No agent app was found on this computer',
            remedy: `Install one, such as Claude Desktop or Claude Code, and open it once. Then run ${w.cli('setup')}`,
          },
    explain: (cli) => ({
      title: 'The agent app is not set up for Studio',
      meaning: 'The agent app has no entry for NarraLeaf, so it does not know that Studio exists.',
      action: `Run ${cli('setup')}, then restart the agent app.`,
    }),
  },
  ja: {
    report: (f, w) =>
      f.clients?.length
        ? {
            summary: `${f.details.open ? '起動中の ' : ''}${ja.who(f)} に NarraLeaf の接続設定がありません${f.details.installed ? '' : '。インストールもされていないようです'}`,
            remedy: `接続するには：${w.cli(setupArguments(f))}${wrongScreenWarnings(f, 'ja')}`,
          }
        : {
            summary: 'このパソコンにエージェントアプリが見つかりません',
            remedy: `Claude Desktop や Claude Code などをインストールして一度起動し、${w.cli('setup')} を実行してください`,
          },
    explain: (cli) => ({
      title: 'エージェントアプリに Studio の接続設定がありません',
      meaning: 'NarraLeaf の接続設定がないため、エージェントアプリは Studio に接続しません。',
      action: `${cli('setup')} を実行してから、エージェントアプリを再起動してください。`,
    }),
  },
  zh: {
    report: (f, w) =>
      f.clients?.length
        ? {
            summary: `${f.details.open ? '正在运行的 ' : ''}${zh.who(f)} 中没有 NarraLeaf 的连接配置${f.details.installed ? '' : '，而且似乎还没有安装'}`,
            remedy: `如需连接：${w.cli(setupArguments(f))}${wrongScreenWarnings(f, 'zh')}`,
          }
        : {
            summary: '这台电脑上没有找到 Agent 应用',
            remedy: `请先安装 Claude Desktop 或 Claude Code 等应用并打开一次，然后运行 ${w.cli('setup')}`,
          },
    explain: (cli) => ({
      title: 'Agent 应用还没有配置 Studio',
      meaning: 'Agent 应用里没有 NarraLeaf 的连接配置，所以不知道有 Studio。',
      action: `请运行 ${cli('setup')}，然后重启 Agent 应用。`,
    }),
  },
}));

export const notConfiguredFindings = [clientNotConfigured] as const;

/** Warns against app screens that cannot reach Studio, such as Claude Desktop's Connectors page. */
function wrongScreenWarnings({ clients = [], status }: MaskedFinding<unknown>, language: Language): string {
  const concerned = status === 'note' ? [] : CLIENTS.filter(({ id }) => clients.includes(id));
  return concerned
    .map(({ wrongScreenWarning }) => (wrongScreenWarning ? `\n${wrongScreenWarning[language]}` : ''))
    .join('');
}
