import * as v from 'valibot';
import { text } from '../../model/text-kinds.ts';
import { en, ja, zh } from '../client-phrases.ts';
import { commonSteps } from '../common-steps.ts';
import { defineEntryFault } from './define-fault.ts';

/** The environment variable or file that holds the token, when the token is not written in the server's entry. */
const tokenSource = { variable: v.optional(text('variable')), tokenFile: v.optional(text('file')) };

const clientTokenStale = defineEntryFault('client.token-stale', () => ({
  details: v.object({ problem: v.picklist(['old', 'malformed']), ...tokenSource }),
  en: {
    report: (f, w) => {
      const { problem, variable, tokenFile } = f.details;
      const source = variable === undefined ? tokenFile : `the variable ${variable}`;
      return {
        summary:
          problem === 'old'
            ? `The token in ${source ?? f.file} is not Studio's current one`
            : `The token in ${source ?? f.file} is not written the way Studio accepts it: Bearer, a space, then the token alone`,
        remedy:
          source === undefined
            ? en.setupAdvice(f, w)
            : `Put Studio's current token in ${source}, then restart ${en.who(f)}\nOr let ${w.cli('doctor --fix')} write it into ${f.file}`,
      };
    },
    explain: (cli) => ({
      title: "Studio does not accept the agent app's token",
      meaning:
        'The access token was regenerated after the agent app was set up, or the token is not written as Bearer, a space, then the token alone. It may come from a variable or a file instead of the entry.',
      action: commonSteps.en.repair(cli),
    }),
  },
  ja: {
    report: (f, w) => {
      const { problem, variable, tokenFile } = f.details;
      const source = variable === undefined ? tokenFile : `環境変数 ${variable}`;
      return {
        summary:
          problem === 'old'
            ? `${source ?? f.file} のトークンが、Studio の現在のトークンと違います`
            : `${source ?? f.file} のトークンの書き方が違います。Bearer、半角スペース、トークンの順に書きます`,
        remedy:
          source === undefined
            ? ja.setupAdvice(f, w)
            : `${source} を Studio の現在のトークンに書き換えて、${ja.who(f)} を再起動してください\n${w.cli('doctor --fix')} で ${f.file} に直接書き込むこともできます`,
      };
    },
    explain: (cli) => ({
      title: 'エージェントアプリのトークンを Studio が受け付けません',
      meaning:
        'エージェントアプリの設定後にアクセストークンが再生成されたか、Bearer、半角スペース、トークンの順に書かれていません。トークンは環境変数やファイルから読まれている場合もあります。',
      action: commonSteps.ja.repair(cli),
    }),
  },
  zh: {
    report: (f, w) => {
      const { problem, variable, tokenFile } = f.details;
      const source = variable === undefined ? tokenFile : `环境变量 ${variable}`;
      return {
        summary:
          problem === 'old'
            ? `${source ?? f.file} 中的令牌不是 Studio 当前的令牌`
            : `${source ?? f.file} 中令牌的写法不对，应依次写 Bearer、一个半角空格和令牌`,
        remedy:
          source === undefined
            ? zh.setupAdvice(f, w)
            : `请把 ${source} 改成 Studio 当前的令牌，然后重启 ${zh.who(f)}\n也可以用 ${w.cli('doctor --fix')} 把令牌直接写入 ${f.file}`,
      };
    },
    explain: (cli) => ({
      title: 'Studio 不接受 Agent 应用的令牌',
      meaning:
        '配置好 Agent 应用之后访问令牌被重新生成过，或者没有按 Bearer、半角空格、令牌的顺序书写。令牌也可能来自环境变量或文件。',
      action: commonSteps.zh.repair(cli),
    }),
  },
}));

const clientTokenMissing = defineEntryFault('client.token-missing', () => ({
  details: v.object({
    problem: v.picklist(['no-header', 'ignored-key', 'placeholder', 'unexpanded', 'unset', 'token-as-name']),
    key: v.optional(text('key')),
    ...tokenSource,
  }),
  en: {
    report: (f, w) => {
      const { problem, key, variable, tokenFile } = f.details;
      return {
        summary: {
          'no-header': `${f.file} gives ${en.who(f)} no token to send to Studio`,
          'ignored-key': `${f.file} has the token under "${key}", which ${en.who(f)} does not read`,
          placeholder: `${f.file} has a blank or a placeholder where the token belongs`,
          'token-as-name': `${f.file} has a token where the name of a variable belongs, so no token is sent`,
          unexpanded: `${f.file} names a variable in a way that ${en.who(f)} does not understand, so no token is sent`,
          unset:
            variable === undefined
              ? `${f.file} takes the token from ${tokenFile}, which is missing or empty`
              : `${f.file} takes the token from the variable ${variable}, which is not set here`,
        }[problem],
        remedy: en.setupAdvice(f, w),
      };
    },
    explain: (cli) => ({
      title: 'The agent app sends no token',
      meaning:
        'Its entry has no token, has a placeholder, keeps the token where the app does not read it, or takes it from a variable or file that gives none.',
      action: commonSteps.en.repair(cli),
    }),
  },
  ja: {
    report: (f, w) => {
      const { problem, key, variable, tokenFile } = f.details;
      return {
        summary: {
          'no-header': `${f.file} に、Studio へ送るトークンがありません`,
          'ignored-key': `${f.file} のトークンは「${key}」の下にありますが、${ja.who(f)} はそこを読みません`,
          placeholder: `${f.file} のトークンが空欄か、見本の文字のままです`,
          'token-as-name': `${f.file} の環境変数名を書く場所にトークンが入っているため、トークンが送られません`,
          unexpanded: `${f.file} の環境変数の書き方を ${ja.who(f)} が解釈できないため、トークンが送られません`,
          unset:
            variable === undefined
              ? `${f.file} はトークンを ${tokenFile} から読みますが、そのファイルがないか空です`
              : `${f.file} はトークンを環境変数 ${variable} から読みますが、ここでは設定されていません`,
        }[problem],
        remedy: ja.setupAdvice(f, w),
      };
    },
    explain: (cli) => ({
      title: 'エージェントアプリがトークンを送っていません',
      meaning:
        '接続設定にトークンがないか、見本の文字のままか、アプリの読まない場所に書かれています。参照先の環境変数やファイルから読み取れない場合もあります。',
      action: commonSteps.ja.repair(cli),
    }),
  },
  zh: {
    report: (f, w) => {
      const { problem, key, variable, tokenFile } = f.details;
      return {
        summary: {
          'no-header': `${f.file} 中没有要发给 Studio 的令牌`,
          'ignored-key': `${f.file} 把令牌写在了“${key}”下，而 ${zh.who(f)} 不会读取那里`,
          placeholder: `${f.file} 中的令牌是空的，或者还是示例文字`,
          'token-as-name': `${f.file} 在本该写环境变量名的地方写了令牌，所以没有发出令牌`,
          unexpanded: `${zh.who(f)} 不认识 ${f.file} 中引用环境变量的写法，所以没有发出令牌`,
          unset:
            variable === undefined
              ? `${f.file} 从 ${tokenFile} 读取令牌，但该文件不存在或是空的`
              : `${f.file} 从环境变量 ${variable} 读取令牌，但这里没有设置该变量`,
        }[problem],
        remedy: zh.setupAdvice(f, w),
      };
    },
    explain: (cli) => ({
      title: 'Agent 应用没有发送令牌',
      meaning:
        '连接配置里没有令牌、还留着示例文字、令牌写在应用不读取的地方，或者从所引用的环境变量或文件中读不到令牌。',
      action: commonSteps.zh.repair(cli),
    }),
  },
}));

export const tokenFindings = [clientTokenStale, clientTokenMissing] as const;
