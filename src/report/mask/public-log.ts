import { DETECTABLE_APPS } from '../../clients/by-hand/index.ts';
import { CLIENTS } from '../../clients/index.ts';
import { isRefusalCode } from '../../model/of-studio/refusal.ts';
import type { LogAnswer } from '../log.ts';
import { knownWords } from './known-words.ts';
import { createProjects } from './projects.ts';
import { publicTexts, UNSHOWN_TEXT } from './texts.ts';

/** Anonymises a log summary for a public report. Studio's messages can quote the user's story, so all are dropped. */
export function publicLog(answer: LogAnswer): LogAnswer {
  const show = publicTexts(knownWords(), createProjects());
  // Each agent app chooses the name under which Studio logs it, and that name could be private. So the report names
  // only the apps that we know, and shows `<name>` for any other.
  const client = (name: string): string =>
    [...CLIENTS, ...DETECTABLE_APPS].find(({ logName }) => logName.test(name))?.name ?? '<name>';
  const { since, from, to, calls, events, history, unreadableLines } = answer;
  const refusals = answer.refusals.map(({ code, count, needs, repeats, cleared, first, last, tool, client: by }) => ({
    code: isRefusalCode(code) ? code : UNSHOWN_TEXT,
    count,
    needs,
    repeats,
    cleared,
    first,
    last,
    tool: show.tool(tool),
    client: by && client(by),
    tools: [],
    clients: [],
  }));
  return { files: answer.files.map(show.file), since, from, to, calls, refusals, events, history, unreadableLines };
}
