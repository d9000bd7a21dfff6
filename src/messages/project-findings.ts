import type { FindingId } from '../model/finding.ts';
import type { Catalog } from '../model/language.ts';
import type { FindingTexts } from './finding-text.ts';
import { labels } from './labels.ts';

const en: FindingTexts<Extract<FindingId, `project.${string}`>> = {
  'project.none-open': () => ({
    summary: 'No project is open',
    remedy: 'Open one in Studio, or ask the agent to open or create one',
  }),
  'project.several-open': ({ details: { projects } }) => ({
    summary: `${projects.length} projects are open (${projects.join(', ')}). Unless told which, the agent reads the one you used last and cannot write`,
    remedy: "Have the agent name the project's folder, or close the other projects",
  }),
  'project.paused': ({ details: { project } }) => ({
    summary: `The agent is paused in ${project}, so its changes are refused`,
    remedy: `When it may go on, choose "${labels.en.resumeAgent}" in that project's status bar`,
  }),
  'project.untrusted': ({ details: { project } }) => ({
    summary: `${project} is not trusted, so the agent can read it but not change, play or build it`,
    remedy: `If you trust where it came from, click "${labels.en.notTrusted}" in its status bar`,
  }),
  'project.not-answering': ({ details: { project } }) => ({
    summary: `The window of ${project} is not answering yet`,
    remedy: 'Wait until it has finished loading. If it never does, close the project and open it again',
  }),
  'project.unknown': () => ({
    summary: 'Open projects were not checked, because Studio gave no status that this tool could read',
  }),
};

const ja: typeof en = {
  'project.none-open': () => ({
    summary: '開いているプロジェクトがありません',
    remedy: 'Studio でプロジェクトを開くか、エージェントに頼んで開くか作ってもらってください',
  }),
  'project.several-open': ({ details: { projects } }) => ({
    summary: `プロジェクトが ${projects.length} 件開いています（${projects.join('、')}）。どれかを指定しないと、エージェントは最後に操作したものを読み、変更はできません`,
    remedy: 'エージェントにプロジェクトのフォルダーを指定させるか、ほかのプロジェクトを閉じてください',
  }),
  'project.paused': ({ details: { project } }) => ({
    summary: `「${project}」ではエージェントが一時停止中のため、変更が拒否されます`,
    remedy: `続けてよければ、そのプロジェクトのステータスバーで「${labels.ja.resumeAgent}」を選んでください`,
  }),
  'project.untrusted': ({ details: { project } }) => ({
    summary: `「${project}」は信頼されていないため、エージェントは読めますが、変更・テストプレイ・ビルドはできません`,
    remedy: `入手元を信頼できる場合は、ステータスバーの「${labels.ja.notTrusted}」をクリックしてください`,
  }),
  'project.not-answering': ({ details: { project } }) => ({
    summary: `「${project}」のウィンドウがまだ応答しません`,
    remedy: '読み込みが終わるまでお待ちください。終わらないときは、プロジェクトを開き直してください',
  }),
  'project.unknown': () => ({
    summary: 'Studio から読み取れる形で状態が返らなかったため、開いているプロジェクトは確認できませんでした',
  }),
};

const zh: typeof en = {
  'project.none-open': () => ({
    summary: '没有打开任何项目',
    remedy: '请在 Studio 中打开一个项目，或让 Agent 打开或新建',
  }),
  'project.several-open': ({ details: { projects } }) => ({
    summary: `同时打开了 ${projects.length} 个项目（${projects.join('、')}）。不指明是哪一个时，Agent 会读取你最后操作的那个，并且无法修改`,
    remedy: '请让 Agent 指明项目文件夹，或关闭其他项目',
  }),
  'project.paused': ({ details: { project } }) => ({
    summary: `Agent 在“${project}”中已暂停，修改会被拒绝`,
    remedy: `可以继续时，请在该项目的状态栏中选择“${labels.zh.resumeAgent}”`,
  }),
  'project.untrusted': ({ details: { project } }) => ({
    summary: `“${project}”未受信任，Agent 可以读取，但不能修改、试玩或构建`,
    remedy: `如果你信任它的来源，请点击状态栏中的“${labels.zh.notTrusted}”`,
  }),
  'project.not-answering': ({ details: { project } }) => ({
    summary: `“${project}”的窗口还没有响应`,
    remedy: '请等它加载完成。如果一直没有完成，请关闭项目后重新打开',
  }),
  'project.unknown': () => ({
    summary: 'Studio 没有返回可识别的状态，因此没有检查已打开的项目',
  }),
};

export const projectFindings: Catalog<typeof en> = { en, ja, zh };
