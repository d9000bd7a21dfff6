import type { Failure, Loss } from './answer.ts';
import type { Objection } from './app.ts';
import type { Absence } from './find-studio.ts';

// The texts in this file are read by the model, so they are in English, as Studio's own results are.

/**
 * When the relay refuses a write because the model has not finished reading some documents, the error names at most
 * this many of them. That keeps the error within every agent app's limit on result size.
 */
const MAX_NAMED = 8;

const ASK_DOCTOR = 'Call studio_doctor, and tell the author the cause and the next step that it gives.';

const ABSENCES: Record<Absence, string> = {
  'no-settings': "NarraLeaf Studio's agent settings are missing or cannot be read.",
  'access-off': 'Agent access is turned off in NarraLeaf Studio.',
  closed: 'NarraLeaf Studio is not running, or is not serving agents.',
  stranger: "The program on NarraLeaf Studio's port does not answer as Studio does.",
  silent: "The program on NarraLeaf Studio's port does not answer.",
  'token-rejected': 'NarraLeaf Studio does not accept the token in its own settings file.',
  cancelled: 'The request was cancelled.',
};

const LOSSES: Record<Loss, string> = {
  dropped: 'The connection to NarraLeaf Studio was lost before it answered.',
  timeout: 'NarraLeaf Studio never answered.',
  'too-large': "NarraLeaf Studio's answer is over 8 MiB, the most that can be passed on.",
  garbled: "NarraLeaf Studio's answer could not be understood.",
};

export interface CallLabel {
  readonly id: number;
  readonly tool: string;
}

export interface PartLabel extends CallLabel {
  readonly part: number;
  readonly count: number;
}

/** Matches the "[Part N of M …" line that the relay appends to each part of a split result, even inside JSON. */
export const PART_MARK = /\[Part \d+ of \d+ of this result\./;

const SMALLER_IMAGE = 'Call the tool again with a smaller "maxSize", such as 640.';

export function failureText(failure: Failure, tool = ''): string {
  if ('absence' in failure) return `${ABSENCES[failure.absence]} Nothing was sent, so nothing changed. ${ASK_DOCTOR}`;
  if (failure.loss === 'too-large' && /_(?:screenshot|preview)$/.test(tool))
    return `${LOSSES['too-large']} ${SMALLER_IMAGE}`;
  return `${LOSSES[failure.loss]} The request was sent, and may or may not have taken effect. Before you repeat a change, read the project to see whether it was made. If Studio does not answer, call studio_doctor.`;
}

export const texts = {
  neverSeen: `NarraLeaf Studio, the author's visual-novel editor, could not be reached when this session began. Try agent_status through studio_read. If that fails: ${ASK_DOCTOR} Once Studio is back, studio_tools lists its tools, and studio_read and studio_write call them.`,
  absentAtStart: `NarraLeaf Studio could not be reached when this session began, so its tools are listed as they were last seen. If a call fails: ${ASK_DOCTOR}`,
  instructionsHeading: "Instructions for all of NarraLeaf Studio's tools:",
  cappedTools:
    'A tool that is not in your list is found with studio_tools, and called with studio_read or studio_write.',
  plainNames: 'Where Studio names a plugin tool with "__", your list has "-" in its place.',

  // Gemini CLI treats five identical tool calls as a loop and stops, so `round` makes each `studio_wait` call differ.
  stillWorking: ({ id, tool }: CallLabel, round: number, isQueued: boolean) =>
    `Studio is still working on ${isQueued ? `earlier calls, and ${tool} will be sent after them` : tool}. This is not an error. Do not repeat the call. Call studio_wait with {"id": ${id}, "round": ${round}} to get its result.`,
  repeatNotSent: ({ tool }: CallLabel) =>
    `Note: this is the answer to an earlier ${tool} call with the same arguments, so this one was not sent. Once you have its result, make the call again only if it should run a second time.`,
  overtaken: ({ tool }: CallLabel, waiting: readonly CallLabel[]) =>
    `Note: you asked for other changes after this ${tool} call, and its result may not show them.${waiting.length > 0 ? ` Still waiting: ${listOf(waiting)}.` : ''}`,
  requestCancelled: ABSENCES.cancelled,
  nothingWaiting: 'No call is waiting. Every result has been handed over, or was reported as dropped.',
  unknownCall: (waiting: readonly CallLabel[]) =>
    `No call with that id is waiting: its result has been handed over or dropped, or the id is wrong. Waiting now: ${listOf(waiting) || 'none'}.`,
  cancelled: ({ id, tool }: CallLabel) =>
    `Note: an earlier ${tool} call was cancelled, but Studio cannot stop a call that it has received. Do not repeat it. Call studio_wait with {"id": ${id}} to see how it ended.`,
  cancelledUnsent: ({ tool }: CallLabel) =>
    `Note: an earlier ${tool} call was cancelled before it was sent, so it changed nothing. Make it again if it is still wanted.`,
  readEarly: (write: string) =>
    `Note: this was read before your earlier ${write} call was sent, so it does not show that change. That call is waiting for its turn: do not repeat it.`,
  dropped: ({ id, tool }: CallLabel) =>
    `Note: call ${id} (${tool}) has ended, but its result was dropped because too many results were left uncollected. Read the project to see its effect before you repeat it.`,
  moreNotes: (count: number) => `Note: ${count} more earlier calls were cancelled or had their results dropped.`,

  partEnd: ({ id, part, count }: PartLabel, applyTool: string | undefined, endsInsideLine: boolean) =>
    `[Part ${part} of ${count} of this result. This line, and the line break before it, are not part of the text.${endsInsideLine ? ' The line above goes on in the next part.' : ''}${applyTool ? ` Read every part before ${applyTool}, which deletes whatever you leave out.` : ''} Call studio_more with {"id": ${id}, "part": ${part + 1}}]`,
  lastPartEnd: ({ part, count }: PartLabel) =>
    `[Part ${part} of ${count} of this result. This line, and the line break before it, are not part of the text. The result ends here.]`,
  noSuchText: 'No long result with that id is kept. Make the call that gave it again.',
  noSuchPart: (count: number) => `This result has parts 1 to ${count}.`,
  readInPart: (applyTool: string, documents: readonly (PartLabel & { readonly isDropped: boolean })[]) =>
    [
      `${applyTool} was not sent, and nothing changed. It replaces a whole document and deletes whatever is left out, and you have read only a part of this:`,
      ...documents
        .slice(-MAX_NAMED)
        .map(
          ({ id, tool, part, count, isDropped }) =>
            `- Result ${id}, from ${tool}. ${isDropped ? `To read it, make that ${tool} call again.` : `Part ${part} of ${count} is unread. Call studio_more with {"id": ${id}, "part": ${part}} and read to the end.`} If your write is for another document, call studio_more with {"id": ${id}, "anotherDocument": true} instead.`,
        ),
      `Then call ${applyTool} again.`,
    ].join('\n'),
  excused: 'Understood: your next write is for another document. Make it now.',
  markInSource: (tool: string) =>
    `${tool} was not sent, and nothing changed. Its arguments hold a line that starts "[Part … of … of this result.", which was added when a long result was split. Take those lines out, and call ${tool} again.`,
  imageTooLarge: `The image was left out, because it is larger than this app takes. ${SMALLER_IMAGE}`,

  objections: {
    denied: (name) =>
      `${name} was not sent: the author's settings in this app do not allow that tool. Do not try another way. Tell the author, who can change the rule.`,
    'must-ask': (name) =>
      `${name} was not sent: this app has to ask the author before it runs that tool. Call ${name} by its own name. If it is not in your list, ask the author to open Studio and then restart this app.`,
    'unknown-rules': (name) =>
      `${name} was not sent: the author's rules for this app's tools could not be read. Call ${name} by its own name. If it is not in your list, ask the author to open Studio and then restart this app.`,
  } satisfies Record<Objection, (name: string) => string>,
  needsName: 'Give the tool\'s name as "name", and its arguments as an object in "arguments". Nothing was sent.',
  ownName: (name: string) => `Call ${name} by its own name.`,
  noSuchTool: (name: string) => `Studio offers no tool called "${name}" now. Search with studio_tools.`,
  notReadOnly: (name: string) =>
    `${name} changes the project, so studio_read did not send it. Call it with studio_write.`,
  noMatch: 'No tool matches. Call studio_tools with no arguments to list them all.',
};

function listOf(calls: readonly CallLabel[]): string {
  return calls.map(({ id, tool }) => `${id} (${tool})`).join(', ');
}
