import { toolsMessages } from '../messages/commands/tools.ts';
import { groupBy } from '../model/group-by.ts';
import { findingLines, type ReportFinding } from './findings.ts';
import { joinParagraphs } from './layout.ts';
import type { View } from './view.ts';

export interface OfferedTool {
  readonly name: string;
  readonly plugin?: string;
  readonly folders?: readonly string[];
}

const WIDTH = 78;

export function renderTools(view: View, tools: readonly OfferedTool[], findings: readonly ReportFinding[]): string {
  const groups = groupBy(tools, (tool) => titleOf(view, tool));
  const lists = [...groups].map(([title, members]) => [
    `${view.style.bold(title)} (${members.length})`,
    ...packIntoLines(members.map(({ name }) => name)),
  ]);
  return joinParagraphs([...lists, findings.flatMap((finding) => findingLines(view, finding))]);
}

function titleOf({ language }: View, { plugin, folders = [] }: OfferedTool): string {
  const say = toolsMessages[language];
  if (plugin === undefined) return say.builtIn;
  return folders.length > 0 ? say.pluginIn(plugin, folders) : say.plugin(plugin);
}

function packIntoLines(names: readonly string[]): string[] {
  const lines: string[] = [];
  for (const name of names) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + name.length < WIDTH) lines[lines.length - 1] = `${last}  ${name}`;
    else lines.push(`  ${name}`);
  }
  return lines;
}
