import { filler } from './filler.js';

export const INSTRUCTIONS = filler(
  'These tools work in the NarraLeaf Studio that the author has open. Call agent_status, then read the workflow chapter with agent_guide.',
  640,
);

export const uriOf = (chapter) => `narraleaf://guide/${chapter}`;

export const CHAPTERS = `workflow story-format ui-format blueprint-format ui-design script-adaptation layered-sprites
  verify-and-ship localization-and-voice troubleshooting`.split(/\s+/);

/**
 * Filler for a chapter of Studio's `agent_guide`. The real `workflow` chapter has 39,500 characters in lines of about
 * 100. All other chapters get the length of the real `story-format` chapter.
 */
export function chapterText(chapter) {
  const length = chapter === 'workflow' ? 39_500 : 13_000;
  const ending = `\nThat is all of ${chapter}.`;
  let text = `# ${chapter}\n`;
  for (let step = 1; text.length < length; step++) text += `\n${filler(`Step ${step} of ${chapter}.`, 90)}`;
  return text.slice(0, length - ending.length) + ending;
}
