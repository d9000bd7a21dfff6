import * as v from 'valibot';
import { text } from '../../model/text-kinds.ts';
import { en, ja, zh } from '../client-phrases.ts';
import { defineFinding } from '../define-finding.ts';

const clientOutdated = defineFinding('client.outdated', () => ({
  details: v.object({ version: text('term') }),
  en: {
    report: (f, { cli }) => ({
      summary: `The ${en.who(f)} on your PATH is version ${f.details.version}, which is too old for the entry in ${f.file}`,
      remedy: `Update ${en.who(f)}${f.fixable ? `, or switch to a connection that this version can use: ${cli('doctor --fix')}` : ''}`,
    }),
    explain: () => ({
      title: 'The agent app is too old',
      meaning: 'The entry is right, but this version of the app cannot connect in the way that it asks for.',
      action: 'Update the agent app, then restart it.',
    }),
  },
  ja: {
    report: (f, { cli }) => ({
      summary: `PATH にある ${ja.who(f)} はバージョン ${f.details.version} で、${f.file} の接続設定を使うには古すぎます`,
      remedy: `${ja.who(f)} を更新してください${f.fixable ? `。このバージョンで使える接続方法に切り替えることもできます：${cli('doctor --fix')}` : ''}`,
    }),
    explain: () => ({
      title: 'エージェントアプリが古すぎます',
      meaning: '接続設定は正しいのですが、このバージョンのアプリはその接続方法に対応していません。',
      action: 'エージェントアプリを更新して、再起動してください。',
    }),
  },
  zh: {
    report: (f, { cli }) => ({
      summary: `PATH 中的 ${zh.who(f)} 是 ${f.details.version} 版，太旧了，无法使用 ${f.file} 中的连接配置`,
      remedy: `请更新 ${zh.who(f)}${f.fixable ? `，或改用这个版本支持的连接方式：${cli('doctor --fix')}` : ''}`,
    }),
    explain: () => ({
      title: 'Agent 应用版本太旧',
      meaning: '连接配置没有问题，但这个版本的应用不支持其中的连接方式。',
      action: '请更新 Agent 应用，然后重启。',
    }),
  },
}));

const clientRunsElsewhere = defineFinding('client.runs-elsewhere', () => ({
  details: v.object({
    where: v.picklist(['wsl', 'container']),
    key: v.optional(text('key')),
    variable: v.optional(text('variable')),
  }),
  en: {
    report: (f) => {
      const { where, key, variable } = f.details;
      const setting = variable ? `The variable ${variable}` : `"${key}" in ${f.file}`;
      return {
        summary: `${setting} runs ${en.who(f)} in ${where === 'wsl' ? 'WSL' : 'a container'}, where 127.0.0.1 is not this computer, so it may not reach Studio`,
        remedy: `Switch that setting off${where === 'wsl' ? ', or set WSL\'s networking mode to "Mirrored"' : ''}, then restart ${en.who(f)}`,
      };
    },
    explain: (cli) => ({
      title: 'The agent app runs in WSL or in a container',
      meaning:
        'Studio listens on this computer alone. Inside WSL or a container, the same address means that place itself.',
      action: `Run ${cli('doctor')} to see which setting does it, and switch that off in the agent app.`,
    }),
  },
  ja: {
    report: (f) => {
      const { where, key, variable } = f.details;
      const setting = variable ? `環境変数 ${variable} ` : `${f.file} の「${key}」`;
      return {
        summary: `${setting}により、${ja.who(f)} は${where === 'wsl' ? ' WSL ' : 'コンテナー'}の中で動きます。そこでは 127.0.0.1 がこのパソコンを指さないため、Studio に届かない可能性があります`,
        remedy: `その設定をオフに${where === 'wsl' ? 'するか、WSL のネットワークモードを「Mirrored」に' : ''}して、${ja.who(f)} を再起動してください`,
      };
    },
    explain: (cli) => ({
      title: 'エージェントアプリが WSL やコンテナーの中で動いています',
      meaning:
        'Studio に接続できるのはこのパソコンからだけです。WSL やコンテナーの中では、同じアドレスがその中自身を指します。',
      action: `${cli('doctor')} で原因の設定を確かめ、エージェントアプリ側でオフにしてください。`,
    }),
  },
  zh: {
    report: (f) => {
      const { where, key, variable } = f.details;
      const setting = variable ? `环境变量 ${variable} ` : `${f.file} 里的“${key}”`;
      return {
        summary: `${setting}让 ${zh.who(f)} 在${where === 'wsl' ? ' WSL ' : '容器'}中运行，那里的 127.0.0.1 不是这台电脑，所以可能连不上 Studio`,
        remedy: `请关闭这项设置${where === 'wsl' ? '，或把 WSL 的网络模式设为“Mirrored”' : ''}，然后重启 ${zh.who(f)}`,
      };
    },
    explain: (cli) => ({
      title: 'Agent 应用运行在 WSL 或容器中',
      meaning: 'Studio 只接受来自本机的连接。在 WSL 或容器里，同一个地址指的是它们自己。',
      action: `请运行 ${cli('doctor')} 查看是哪项设置，再到 Agent 应用中关闭。`,
    }),
  },
}));

const clientArgumentSplit = defineFinding('client.argument-split', () => ({
  details: v.object({}),
  en: {
    report: (f, w) => ({
      summary: `An argument for mcp-remote in ${f.file} holds a space. On Windows, ${en.who(f)} may cut it in two there`,
      remedy: en.fixAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'A space may break the mcp-remote command',
      meaning: 'On Windows some apps pass arguments on without quotes, so the token after "Bearer" gets lost.',
      action: `Run ${cli('doctor --fix')}. It switches to a connection whose entry holds no token.`,
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: `${f.file} の mcp-remote の引数に空白があります。Windows の ${ja.who(f)} では、そこで引数が切れることがあります`,
      remedy: ja.fixAdvice(f, w),
    }),
    explain: (cli) => ({
      title: '空白のせいで mcp-remote のコマンドが壊れることがあります',
      meaning: 'Windows では引数を引用符なしで渡すアプリがあり、「Bearer」の後ろのトークンが失われます。',
      action: `${cli('doctor --fix')} を実行してください。トークンの要らない接続方法に切り替えます。`,
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: `${f.file} 中 mcp-remote 的参数含有空格。在 Windows 上，${zh.who(f)} 可能会从那里把参数截断`,
      remedy: zh.fixAdvice(f, w),
    }),
    explain: (cli) => ({
      title: '空格可能破坏 mcp-remote 命令',
      meaning: '在 Windows 上，有些应用传递参数时不加引号，“Bearer”后面的令牌就会丢失。',
      action: `请运行 ${cli('doctor --fix')}，它会改用不需要令牌的连接方式。`,
    }),
  },
}));

export const programFindings = [clientOutdated, clientRunsElsewhere, clientArgumentSplit] as const;
