import * as v from 'valibot';
import { defineFinding } from '../define-finding.ts';

const studioPortMayMove = defineFinding('studio.port-may-move', () => ({
  /** `edited` is true when the port in Studio's settings file was changed while Studio was running. */
  details: v.object({ port: v.number(), next: v.number(), edited: v.optional(v.boolean()) }),
  en: {
    report: ({ details: { port, next, edited } }, { cli }) =>
      edited
        ? {
            summary: `The port in Studio's settings file was changed while Studio was open. It is still on ${port}, and may move to ${next} when it next opens`,
            remedy: `After you next open Studio: ${cli('doctor --fix')}`,
          }
        : {
            summary: `An older Studio saved these settings. If you have updated it since, it moves from port ${port} to ${next} when it next opens`,
            remedy: `Once Studio is open: ${cli('doctor')}`,
          },
    explain: (cli) => ({
      title: "Studio's port may change at its next start",
      meaning:
        'The settings still have the old default port, 54080. A newer Studio replaces it with 47219, and agent apps that were set up earlier can no longer connect. The same can happen when the port in the settings file was edited while Studio was open.',
      action: `After you next open Studio, run ${cli('doctor --fix')}`,
    }),
  },
  ja: {
    report: ({ details: { port, next, edited } }, { cli }) =>
      edited
        ? {
            summary: `Studio の起動中に、設定ファイルのポートが書き換えられています。いまは ${port} のままですが、次の起動時に ${next} に変わることがあります`,
            remedy: `次に Studio を起動したあとで実行してください：${cli('doctor --fix')}`,
          }
        : {
            summary: `この設定は古い Studio が保存したものです。その後アップデートしていれば、次の起動時にポートが ${port} から ${next} に変わります`,
            remedy: `Studio を起動してから実行してください：${cli('doctor')}`,
          },
    explain: (cli) => ({
      title: '次の起動で Studio のポートが変わるかもしれません',
      meaning:
        '設定が以前の既定ポート 54080 のままです。新しい Studio はこれを 47219 に変えるため、設定済みのエージェントアプリがつながらなくなります。Studio の起動中に設定ファイルのポートを書き換えた場合も、同じことが起こります。',
      action: `次に Studio を開いたあとで、${cli('doctor --fix')} を実行してください。`,
    }),
  },
  zh: {
    report: ({ details: { port, next, edited } }, { cli }) =>
      edited
        ? {
            summary: `设置文件里的端口在 Studio 运行时被改过。Studio 现在仍使用 ${port}，下次打开时可能改为 ${next}`,
            remedy: `下次打开 Studio 后请运行：${cli('doctor --fix')}`,
          }
        : {
            summary: `这份设置是旧版 Studio 保存的。如果之后更新过，下次打开时端口会从 ${port} 改为 ${next}`,
            remedy: `打开 Studio 后请再运行：${cli('doctor')}`,
          },
    explain: (cli) => ({
      title: 'Studio 下次启动时端口可能会变',
      meaning:
        '设置里还是旧的默认端口 54080。新版 Studio 会把它改成 47219，之前配置的 Agent 应用就连不上了。在 Studio 运行时改过设置文件里的端口，也会出现同样的情况。',
      action: `下次打开 Studio 之后，请运行 ${cli('doctor --fix')}。`,
    }),
  },
}));

export const portMayMoveFindings = [studioPortMayMove] as const;
