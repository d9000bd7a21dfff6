import * as v from 'valibot';
import { text } from '../../model/text-kinds.ts';
import { en, ja, zh } from '../client-phrases.ts';
import { commonSteps } from '../common-steps.ts';
import { defineFinding } from '../define-finding.ts';
import { entryFaults } from '../entry/fault.ts';

const clientShadowed = defineFinding('client.shadowed', () => ({
  details: v.object({
    reason: v.picklist(entryFaults.map(({ id }) => id)),
    folders: v.array(text('project-folder')),
    found: v.optional(v.number()),
    expected: v.optional(v.number()),
    /** Why a folder's faulty server entry is not in effect yet. Absent if it already overrides the user-wide entry. */
    dormant: v.optional(v.picklist(['unapproved', 'missing-folder', 'unused-key'])),
  }),
  en: {
    report: (f, w) => {
      const { reason, folders, found, dormant } = f.details;
      const flaw = {
        'client.port-mismatch': `uses port ${found}`,
        'client.address-wrong': 'has a wrong address',
        'client.token-stale': 'has a wrong token',
        'client.token-missing': 'sends no token',
        'client.origin-header': 'sends an Origin header',
        'client.legacy-sse': 'asks for the old way to connect (SSE)',
        'client.entry-invalid': 'is not valid',
        'bridge.executable-missing': 'starts a program that is missing',
        'relay.cannot-start': 'cannot start the relay',
        'relay.outdated': 'starts an older relay',
        'relay.other-profile': 'reads another profile',
        'bridge.user-data-dir': 'names another Studio profile',
      }[reason];
      const where = en.folders(folders);
      return {
        summary: {
          active: `Your entry for all folders is right, but ${where} has its own, which ${flaw} (in ${f.file})`,
          unapproved: `An entry in ${f.file} ${flaw}. It takes the place of your entry for all folders once you approve it, and in claude -p`,
          'missing-folder': `${f.file} keeps an entry that ${flaw} for ${where}, which is not there now`,
          'unused-key': `${f.file} keeps an unused entry that ${flaw}, under ${where}`,
        }[dormant ?? 'active'],
        remedy: en.fixAdvice(f, w),
      };
    },
    explain: (cli) => ({
      title: 'A wrong entry hides the right one',
      meaning:
        'Your entry for all folders is right, but some folder has a wrong one of its own. That one wins there, or will once it is approved or the folder is back.',
      action: `${commonSteps.en.repair(cli)} It asks before it changes a file that a project shares.`,
    }),
  },
  ja: {
    report: (f, w) => {
      const { reason, folders, found, dormant } = f.details;
      const flaw = {
        'client.port-mismatch': `ポートが ${found} の`,
        'client.address-wrong': 'アドレスが違う',
        'client.token-stale': 'トークンが違う',
        'client.token-missing': 'トークンのない',
        'client.origin-header': 'Origin ヘッダー付きの',
        'client.legacy-sse': '古い SSE 方式の',
        'client.entry-invalid': '書き方に誤りのある',
        'bridge.executable-missing': '存在しないプログラムを起動する',
        'relay.cannot-start': 'リレーを起動できない',
        'relay.outdated': '古いリレーを起動する',
        'relay.other-profile': '別のプロファイルを指す',
        'bridge.user-data-dir': '別のプロファイルを指す',
      }[reason];
      const where = ja.folders(folders);
      return {
        summary: {
          active: `全フォルダー共通の接続設定は正しいのですが、${where} では、${f.file} にある${flaw}接続設定が優先されます`,
          unapproved: `${f.file} に${flaw}接続設定があります。承認したときと claude -p では、全フォルダー共通の接続設定より優先されます`,
          'missing-folder': `${f.file} に、今は見つからないフォルダー ${where} 用の、${flaw}接続設定が残っています`,
          'unused-key': `${f.file} の ${where} の下に、${flaw}接続設定が使われないまま残っています`,
        }[dormant ?? 'active'],
        remedy: ja.fixAdvice(f, w),
      };
    },
    explain: (cli) => ({
      title: '誤った接続設定が、正しいものより優先されています',
      meaning:
        '全フォルダー共通の接続設定は正しいのですが、あるフォルダーに専用の誤った接続設定があり、そこではそちらが使われます。承認待ちなどで、今はまだ使われていない場合もあります。',
      action: `${commonSteps.ja.repair(cli)}プロジェクトで共有しているファイルは、変更する前に確認します。`,
    }),
  },
  zh: {
    report: (f, w) => {
      const { reason, folders, found, dormant } = f.details;
      const flaw = {
        'client.port-mismatch': `端口为 ${found} `,
        'client.address-wrong': '地址有误',
        'client.token-stale': '令牌有误',
        'client.token-missing': '没有令牌',
        'client.origin-header': '带 Origin 请求头',
        'client.legacy-sse': '使用旧 SSE 方式',
        'client.entry-invalid': '写法有误',
        'bridge.executable-missing': '找不到所需程序',
        'relay.cannot-start': '无法启动中继',
        'relay.outdated': '启动旧版中继',
        'relay.other-profile': '指向另一个用户数据文件夹',
        'bridge.user-data-dir': '指向另一个用户数据文件夹',
      }[reason];
      const where = zh.folders(folders);
      return {
        summary: {
          active: `所有文件夹通用的连接配置是对的，但在 ${where} 中，${f.file} 里一条${flaw}的连接配置会取代它`,
          unapproved: `${f.file} 里有一条${flaw}的连接配置。一旦批准，或使用 claude -p 时，它就会取代所有文件夹通用的连接配置`,
          'missing-folder': `${f.file} 里还留着一条${flaw}的连接配置，它所属的文件夹 ${where} 现在不存在`,
          'unused-key': `${f.file} 的 ${where} 下还留着一条${flaw}的连接配置，不会被用到`,
        }[dormant ?? 'active'],
        remedy: zh.fixAdvice(f, w),
      };
    },
    explain: (cli) => ({
      title: '错误的连接配置盖住了正确的',
      meaning:
        '所有文件夹通用的连接配置是对的，但某个文件夹另有一条错误的，在那里会优先生效；也可能因为尚未批准等原因暂时没有生效。',
      action: `${commonSteps.zh.repair(cli)}修改项目共用的文件之前会先征求你的同意。`,
    }),
  },
}));

export const shadowedFindings = [clientShadowed] as const;
