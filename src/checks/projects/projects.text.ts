import * as v from 'valibot';
import { labels } from '../../messages/studio/labels.ts';
import { codeExplanations } from '../../messages/studio/refusal-codes.ts';
import { text } from '../../model/text-kinds.ts';
import { defineFinding } from '../define-finding.ts';

const oneProject = v.object({ project: text('project'), folder: text('project-folder') });

const projectNoneOpen = defineFinding('project.none-open', () => ({
  details: v.object({}),
  en: {
    report: () => ({
      summary: 'No project is open',
      remedy: 'Open one in Studio, or ask the agent to open or create one',
    }),
    explain: () => ({
      title: 'No project is open',
      meaning: 'The agent can connect, but has nothing to work on yet.',
      action: 'Open a project in Studio, or ask the agent to open one.',
    }),
  },
  ja: {
    report: () => ({
      summary: '開いているプロジェクトがありません',
      remedy: 'Studio でプロジェクトを開いてください。エージェントに頼んで、新しく作ってもらうこともできます',
    }),
    explain: () => ({
      title: 'プロジェクトが開かれていません',
      meaning: 'エージェントは接続できますが、作業する対象がまだありません。',
      action: 'Studio でプロジェクトを開くか、エージェントに開くよう頼んでください。',
    }),
  },
  zh: {
    report: () => ({
      summary: '没有打开任何项目',
      remedy: '请在 Studio 中打开一个项目，或让 Agent 打开或新建',
    }),
    explain: () => ({
      title: '没有打开任何项目',
      meaning: 'Agent 可以连接，但还没有可操作的内容。',
      action: '请在 Studio 中打开一个项目，或让 Agent 来打开。',
    }),
  },
}));

const projectSeveralOpen = defineFinding('project.several-open', () => ({
  details: v.object({ projects: v.array(text('project')), folders: v.array(text('project-folder')) }),
  en: {
    report: ({ details: { projects } }) => ({
      summary: `${projects.length} projects are open (${projects.join(', ')}). Unless told which, the agent reads the one you used last and cannot write`,
      remedy: "Have the agent name the project's folder, or close the other projects",
    }),
    explain: () => ({
      title: 'Several projects are open',
      meaning: 'Unless the agent names a project, it reads from the window you used last, and its changes are refused.',
      action: "Tell the agent the project's folder, or close the other projects.",
    }),
  },
  ja: {
    report: ({ details: { projects } }) => ({
      summary: `プロジェクトが ${projects.length} 件開いています（${projects.join('、')}）。どれかを指定しないと、エージェントは最後に操作したものを読み、変更はできません`,
      remedy: 'どのプロジェクトで作業するかをエージェントに伝えるか、使わないプロジェクトを閉じてください',
    }),
    explain: () => ({
      title: '複数のプロジェクトが開いています',
      meaning:
        'エージェントがプロジェクトを指定しないと、読み取りは最後に使ったウィンドウから行われ、変更は拒否されます。',
      action: 'エージェントにプロジェクトのフォルダーを伝えるか、使わないプロジェクトを閉じてください。',
    }),
  },
  zh: {
    report: ({ details: { projects } }) => ({
      summary: `同时打开了 ${projects.length} 个项目（${projects.join('、')}）。不指明是哪一个时，Agent 会读取你最后操作的那个，并且无法修改`,
      remedy: '请告诉 Agent 要用哪个项目，或者关掉其他项目',
    }),
    explain: () => ({
      title: '打开了多个项目',
      meaning: '如果 Agent 不指定项目，它会读取你最后用过的那个窗口，修改则会被拒绝。',
      action: '请把项目所在的文件夹告诉 Agent，或关掉用不到的项目。',
    }),
  },
}));

const projectPaused = defineFinding('project.paused', () => ({
  details: oneProject,
  en: {
    report: ({ details: { project } }) => ({
      summary: `The agent is paused in ${project}, so its changes are refused`,
      remedy: `When it may go on, choose "${labels.en.resumeAgent}" in that project's status bar`,
    }),
    explain: (cli) => ({ ...codeExplanations.en(cli).paused, title: 'The agent is paused in a project' }),
  },
  ja: {
    report: ({ details: { project } }) => ({
      summary: `「${project}」ではエージェントが一時停止中のため、変更が拒否されます`,
      remedy: `続けてよければ、そのプロジェクトのステータスバーで「${labels.ja.resumeAgent}」を選んでください`,
    }),
    explain: (cli) => ({
      ...codeExplanations.ja(cli).paused,
      title: 'エージェントが一時停止されているプロジェクトがあります',
    }),
  },
  zh: {
    report: ({ details: { project } }) => ({
      summary: `Agent 在“${project}”中已暂停，修改会被拒绝`,
      remedy: `想让它继续，请在该项目的状态栏中选择“${labels.zh.resumeAgent}”`,
    }),
    explain: (cli) => ({ ...codeExplanations.zh(cli).paused, title: '有项目暂停了 Agent' }),
  },
}));

const projectUntrusted = defineFinding('project.untrusted', () => ({
  details: oneProject,
  en: {
    report: ({ details: { project } }) => ({
      summary: `${project} is not trusted, so the agent can read it but not change, play or build it`,
      remedy: `If you trust where it came from, click "${labels.en.notTrusted}" in its status bar`,
    }),
    explain: (cli) => ({ ...codeExplanations.en(cli).untrusted, title: 'An open project is not trusted' }),
  },
  ja: {
    report: ({ details: { project } }) => ({
      summary: `「${project}」は信頼されていないため、エージェントは読めますが、変更・テストプレイ・ビルドはできません`,
      remedy: `入手元を信頼できる場合は、ステータスバーの「${labels.ja.notTrusted}」をクリックしてください`,
    }),
    explain: (cli) => ({ ...codeExplanations.ja(cli).untrusted, title: '信頼されていないプロジェクトが開いています' }),
  },
  zh: {
    report: ({ details: { project } }) => ({
      summary: `“${project}”未受信任，Agent 可以读取，但不能修改、试玩或构建`,
      remedy: `如果你信任它的来源，请点击状态栏中的“${labels.zh.notTrusted}”`,
    }),
    explain: (cli) => ({ ...codeExplanations.zh(cli).untrusted, title: '有已打开的项目未受信任' }),
  },
}));

const projectNotAnswering = defineFinding('project.not-answering', () => ({
  details: oneProject,
  en: {
    report: ({ details: { project } }) => ({
      summary: `The window of ${project} is not answering yet`,
      remedy: 'Wait until it has finished loading. If it never does, close the project and open it again',
    }),
    explain: () => ({
      title: "A project's window does not answer",
      meaning: 'The window is still loading, or is busy.',
      action: 'Wait until it has loaded. If it stays like this, close the project and open it again.',
    }),
  },
  ja: {
    report: ({ details: { project } }) => ({
      summary: `「${project}」のウィンドウがまだ応答しません`,
      remedy: '読み込みが終わるまでお待ちください。終わらないときは、プロジェクトを開き直してください',
    }),
    explain: () => ({
      title: 'プロジェクトのウィンドウが応答しません',
      meaning: 'ウィンドウがまだ読み込み中か、処理中です。',
      action: '読み込みが終わるまで待ってください。変わらなければ、プロジェクトを閉じて開き直してください。',
    }),
  },
  zh: {
    report: ({ details: { project } }) => ({
      summary: `“${project}”的窗口还没有响应`,
      remedy: '请等它加载完成。如果一直没有完成，请关闭项目后重新打开',
    }),
    explain: () => ({
      title: '项目窗口没有响应',
      meaning: '窗口还在加载，或者正忙。',
      action: '请等它加载完。如果一直这样，请关闭项目再重新打开。',
    }),
  },
}));

const projectUnknown = defineFinding('project.unknown', () => ({
  details: v.object({}),
  en: {
    report: () => ({
      summary: 'Open projects were not checked, because Studio gave no status that this tool could read',
    }),
    explain: () => ({
      title: 'The open projects could not be seen',
      meaning: 'Studio is listening, but its status report did not come, or was not in a form that this tool knows.',
      action: `Try again in a moment. If the agent is refused, Studio's ${labels.en.agentLog} says why.`,
    }),
  },
  ja: {
    report: () => ({
      summary: 'Studio から読み取れる形で状態が返らなかったため、開いているプロジェクトは確認できませんでした',
    }),
    explain: () => ({
      title: '開いているプロジェクトを確認できませんでした',
      meaning: 'Studio は待ち受けていますが、状態の報告が届かなかったか、このツールの知らない形式でした。',
      action: `少し待ってからやり直してください。エージェントが拒否される場合、理由は Studio の「${labels.ja.agentLog}」にあります。`,
    }),
  },
  zh: {
    report: () => ({
      summary: 'Studio 没有返回可识别的状态，因此没有检查已打开的项目',
    }),
    explain: () => ({
      title: '无法得知打开了哪些项目',
      meaning: 'Studio 在监听，但状态报告没有送达，或者是本工具不认识的格式。',
      action: `请稍后再试。如果 Agent 被拒绝，原因可以在 Studio 的“${labels.zh.agentLog}”中找到。`,
    }),
  },
}));

export const projectFindings = [
  projectNoneOpen,
  projectSeveralOpen,
  projectPaused,
  projectUntrusted,
  projectNotAnswering,
  projectUnknown,
] as const;
