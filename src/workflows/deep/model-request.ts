import { itemsAt, jsonOf, textAt, type Json } from '../../model/json.ts';

/** Lists the tool names in the body of a model API request, in Anthropic's, OpenAI's or Google's format. */
export function toolsInRequest(body: string): string[] {
  return itemsAt(jsonOf(body), ['tools']).flatMap((tool) => {
    const name = nameOf(tool);
    const members = itemsAt(tool, ['tools']).map((member) => `${name}__${nameOf(member)}`);
    const declared = itemsAt(tool, ['functionDeclarations']).map(nameOf);
    return [...(members.length > 0 ? members : [name]), ...declared].filter((each) => each !== '');
  });
}

function nameOf(tool: Json): string {
  return textAt(tool, ['name']) ?? textAt(tool, ['function', 'name']) ?? '';
}
