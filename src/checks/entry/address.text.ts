import * as v from 'valibot';
import { text } from '../../model/text-kinds.ts';
import { en, ja, zh } from '../client-phrases.ts';
import { commonSteps } from '../common-steps.ts';
import { defineEntryFault } from './define-fault.ts';

const clientPortMismatch = defineEntryFault('client.port-mismatch', () => ({
  details: v.object({ found: v.number(), expected: v.number(), oldDefault: v.optional(v.boolean()) }),
  en: {
    report: (f, w) => ({
      summary: `${f.file} uses port ${f.details.found}${f.details.oldDefault ? " (Studio's old default)" : ''}, but Studio is on ${f.details.expected}`,
      remedy: en.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'The agent app calls the wrong port',
      meaning:
        "Studio's port changed after the agent app was set up, so nobody answers. An update of Studio can do this too: it moves the old default, 54080, to 47219.",
      action: commonSteps.en.repair(cli),
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: `${f.file} のポートは ${f.details.found}${f.details.oldDefault ? '（Studio の以前の既定値）' : ' '}ですが、Studio のポートは ${f.details.expected} です`,
      remedy: ja.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'エージェントアプリが違うポートに接続しています',
      meaning:
        'エージェントアプリの設定後に Studio のポートが変わったため、応答がありません。Studio の更新で、以前の既定値 54080 が 47219 に変わった場合もこうなります。',
      action: commonSteps.ja.repair(cli),
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: `${f.file} 使用的端口是 ${f.details.found}${f.details.oldDefault ? '（Studio 以前的默认端口）' : ''}，但 Studio 的端口是 ${f.details.expected}`,
      remedy: zh.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'Agent 应用连接的端口不对',
      meaning:
        '配置好 Agent 应用之后 Studio 的端口变了，所以无人响应。升级 Studio 也会这样：旧的默认端口 54080 会改成 47219。',
      action: commonSteps.zh.repair(cli),
    }),
  },
}));

const clientAddressWrong = defineEntryFault('client.address-wrong', () => ({
  details: v.object({
    problem: v.picklist(['malformed', 'scheme', 'host', 'path', 'trailing', 'credentials']),
    found: v.optional(text('url')),
    expected: v.optional(text('url')),
  }),
  en: {
    report: (f, w) => ({
      summary: {
        malformed: `The address in ${f.file} is not a complete web address`,
        scheme: `${f.file} uses ${f.details.found}, but Studio's address begins with http://`,
        host: `${f.file} uses ${f.details.found}, but Studio answers only as 127.0.0.1 or localhost`,
        path: `${f.file} uses ${f.details.found}, but Studio's address ends in /mcp`,
        trailing: `The address in ${f.file} has a stray character after /mcp, such as a full stop or a space`,
        credentials: `The address in ${f.file} holds a user name or password, which Studio does not take`,
      }[f.details.problem],
      remedy: en.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: "The agent app's address for Studio is wrong",
      meaning:
        'Studio answers only at http://127.0.0.1:PORT/mcp, or the same with localhost. It does not take https, another host name or path, or a user name in the address.',
      action: commonSteps.en.repair(cli),
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: {
        malformed: `${f.file} のアドレスが URL の形になっていません`,
        scheme: `${f.file} のアドレスは ${f.details.found} ですが、Studio のアドレスは http:// で始まります`,
        host: `${f.file} のアドレスは ${f.details.found} ですが、Studio は 127.0.0.1 か localhost 宛てにしか応答しません`,
        path: `${f.file} のアドレスは ${f.details.found} ですが、Studio のアドレスは /mcp で終わります`,
        trailing: `${f.file} のアドレスの /mcp のあとに、句点やスペースなどの余分な文字があります`,
        credentials: `${f.file} のアドレスにユーザー名かパスワードが入っています。Studio では使えません`,
      }[f.details.problem],
      remedy: ja.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'エージェントアプリに設定された Studio のアドレスが違います',
      meaning:
        'Studio が応答するのは http://127.0.0.1:PORT/mcp（または localhost）だけです。https、ほかのホスト名やパス、ユーザー名入りのアドレスは使えません。',
      action: commonSteps.ja.repair(cli),
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: {
        malformed: `${f.file} 中的地址不是完整的网址`,
        scheme: `${f.file} 使用的是 ${f.details.found}，但 Studio 的地址以 http:// 开头`,
        host: `${f.file} 使用的是 ${f.details.found}，但 Studio 只响应 127.0.0.1 或 localhost`,
        path: `${f.file} 使用的是 ${f.details.found}，但 Studio 的地址以 /mcp 结尾`,
        trailing: `${f.file} 中的地址在 /mcp 之后多了句号、空格之类的字符`,
        credentials: `${f.file} 的地址里带有用户名或密码，Studio 不接受这种写法`,
      }[f.details.problem],
      remedy: zh.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'Agent 应用里填的 Studio 地址不对',
      meaning:
        'Studio 只在 http://127.0.0.1:PORT/mcp（或 localhost）响应，不接受 https、其他主机名或路径，也不接受带用户名的地址。',
      action: commonSteps.zh.repair(cli),
    }),
  },
}));

export const addressFindings = [clientPortMismatch, clientAddressWrong] as const;
