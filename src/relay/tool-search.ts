import { READ_TOOL, WRITE_TOOL } from '../model/relay-tools.ts';
import { toolText, type Answer } from './answer.ts';
import { isReadOnly, type Tool } from './catalogue.ts';
import { texts } from './texts.ts';
import { descriptionOf } from './tool-list.ts';

const MAX_SUMMARY_CHARACTERS = 160;

export function describeTool(tool: Tool): Answer {
  return toolText(`Call it with ${carrierOf(tool)}.\n${JSON.stringify(tool)}`);
}

export function searchTools(tools: readonly Tool[], query: string): Answer {
  const words = query.toLowerCase().match(/\S+/g) ?? [''];
  const hitsIn = (text: string): number => words.filter((word) => text.toLowerCase().includes(word)).length;
  const lines = tools
    .map((tool) => ({ tool, inName: hitsIn(tool.name), hits: hitsIn(`${tool.name} ${descriptionOf(tool)}`) }))
    .filter(({ hits }) => hits > 0)
    .sort((a, b) => b.hits - a.hits || b.inName - a.inName)
    .map(({ tool }) => `${tool.name} (${carrierOf(tool)}): ${summaryOf(tool)}`);
  return toolText(lines.join('\n') || texts.noMatch);
}

function carrierOf(tool: Tool): string {
  return (isReadOnly(tool) ? READ_TOOL : WRITE_TOOL).name;
}

function summaryOf(tool: Tool): string {
  const [firstSentence = ''] = descriptionOf(tool).split(/(?<=\.) |\n/);
  return Array.from(firstSentence).slice(0, MAX_SUMMARY_CHARACTERS).join('');
}
