import * as v from 'valibot';
import { text } from '../../model/text-kinds.ts';
import { en, ja, zh } from '../client-phrases.ts';
import { defineFinding } from '../define-finding.ts';

const networkProxy = defineFinding('network.proxy', () => ({
  details: v.object({
    /** Where the proxy is set: the name of an environment variable, or `system`. */
    source: text('variable'),
    proxy: v.optional(text('host')),
    /** The environment variable, such as NO_PROXY, that the user must set so that Studio bypasses the proxy. */
    variable: text('variable'),
    noProxy: text('host'),
    /** The client's version. Present only if that version may ignore NO_PROXY. */
    version: v.optional(text('term')),
  }),
  en: {
    report: (f, w) => {
      const { source, proxy, variable, noProxy, version } = f.details;
      return {
        summary: `${en.who(f)} ${f.status === 'fail' ? 'would' : 'may'} send requests for Studio, token included, to the proxy${proxy ? ` ${proxy}` : ''} (${source === 'system' ? 'system settings' : source})`,
        remedy: `${version ? `Update ${en.who(f)}, since version ${version} may ignore ${variable}\n` : ''}Leave the proxy on, set the variable ${variable}=${noProxy} and restart ${en.who(f)}${f.fixable ? `\nOr switch to a connection that no proxy affects: ${w.cli('doctor --fix')}` : ''}`,
      };
    },
    explain: (cli) => ({
      title: 'A proxy stands between the agent app and Studio',
      meaning:
        'A variable or the system settings name a proxy, and the agent app may send even its calls to this computer through it, token included.',
      action: `Leave the proxy on, and add 127.0.0.1 to NO_PROXY. ${cli('doctor')} shows the exact value.\nOr switch to a connection that no proxy affects: ${cli('doctor --fix')}`,
    }),
  },
  ja: {
    report: (f, w) => {
      const { source, proxy, variable, noProxy, version } = f.details;
      return {
        summary: `${ja.who(f)} は Studio 宛ての通信を、トークンごとプロキシ${proxy ? ` ${proxy}` : ''}（${source === 'system' ? 'システムの設定' : source}）に${f.status === 'fail' ? '送ってしまいます' : '送る可能性があります'}`,
        remedy: `${version ? `バージョン ${version} は ${variable} を無視することがあるため、${ja.who(f)} を更新してください\n` : ''}プロキシはそのままにして、環境変数 ${variable}=${noProxy} を設定し、${ja.who(f)} を再起動してください${f.fixable ? `\nプロキシの影響を受けない接続方法に切り替えることもできます：${w.cli('doctor --fix')}` : ''}`,
      };
    },
    explain: (cli) => ({
      title: 'エージェントアプリと Studio の間にプロキシがあります',
      meaning:
        '環境変数かシステムの設定にプロキシがあり、エージェントアプリがこのパソコン宛ての通信までトークンごとそこへ送るおそれがあります。',
      action: `プロキシはそのままにして、NO_PROXY に 127.0.0.1 を加えてください。設定する値は ${cli('doctor')} で分かります。\nプロキシの影響を受けない接続方法に切り替えることもできます：${cli('doctor --fix')}`,
    }),
  },
  zh: {
    report: (f, w) => {
      const { source, proxy, variable, noProxy, version } = f.details;
      return {
        summary: `${zh.who(f)} ${f.status === 'fail' ? '会' : '可能会'}把发给 Studio 的请求连同令牌一起交给代理${proxy ? ` ${proxy}` : ''}（${source === 'system' ? '系统设置' : source}）`,
        remedy: `${version ? `${version} 版可能会忽略 ${variable}，请先更新 ${zh.who(f)}\n` : ''}不必关闭代理，设置环境变量 ${variable}=${noProxy} 后重启 ${zh.who(f)} 即可${f.fixable ? `\n也可以改用不受代理影响的连接方式：${w.cli('doctor --fix')}` : ''}`,
      };
    },
    explain: (cli) => ({
      title: 'Agent 应用和 Studio 之间隔着代理',
      meaning: '环境变量或系统设置中指定了代理，Agent 应用可能会把发往本机的请求连同令牌也交给它。',
      action: `不必关闭代理，把 127.0.0.1 加入 NO_PROXY 即可。具体的值见 ${cli('doctor')}。\n也可以改用不受代理影响的连接方式：${cli('doctor --fix')}`,
    }),
  },
}));

export const proxyFindings = [networkProxy] as const;
