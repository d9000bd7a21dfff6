// Valibot schemas for the fields that appear in the `--json` output of several commands.
import * as v from 'valibot';
import { FINDING_IDS } from '../../src/checks/finding.ts';
import { DETECTABLE_APP_IDS } from '../../src/clients/by-hand/index.ts';
import { CLIENT_IDS } from '../../src/clients/index.ts';
import { changeMessages } from '../../src/messages/changes/changes.ts';
import { OTHER_APP, SCOPES } from '../../src/model/client-id.ts';
import { FIX_NEEDS } from '../../src/model/edit.ts';
import { STATUSES } from '../../src/model/status.ts';

/** Tags an enum in the CLI's JSON output as closed: no later release may add a value to it. */
export const FIXED = 'fixed';

const ERROR_CODES = `
  usage unknown-command framework-command interrupted internal
  no-input file-missing file-unreadable too-large not-a-report report-damaged report-newer
  no-client no-such-scope no-profile studio-not-ready bad-studio-path no-clipboard
  no-token no-executable token-exposed entry-conflict config-unreadable
  journal-newer journal-damaged
  no-settings no-free-port port-in-use port-reserved port-unusable network-unreachable not-editable
  too-many-folders not-a-log`;

export const text = v.string();
export const texts = v.array(text);
export const time = v.pipe(v.string(), v.isoTimestamp());
export const whole = v.pipe(v.number(), v.integer());

const client = v.picklist([...CLIENT_IDS, ...DETECTABLE_APP_IDS, OTHER_APP]);
const errorCode = v.picklist(ERROR_CODES.trim().split(/\s+/));
const scope = v.picklist(SCOPES);

export const parts = {
  client,
  scope,
  range: v.object({ start: whole, end: whole }),
  needs: about('Whether the author has to act.', fixed(['author', 'if-repeated', 'nobody'])),
  errorCode,
  failure: v.object({ code: errorCode, message: text }),
  finding: v.object({
    id: v.picklist(FINDING_IDS),
    status: fixed(STATUSES),
    clients: v.optional(v.array(client)),
    scope: v.optional(scope),
    file: v.optional(text),
    details: about('Its fields depend on the id, and not on the language.', v.record(text, v.unknown())),
    fixable: about('`doctor --fix` has a repair for it.', v.boolean()),
    fixNeeds: v.optional(
      about(
        'What `--fix --yes` alone lacks: that `--transport`, an answer in a terminal, or an edit by hand.',
        v.picklist(FIX_NEEDS),
      ),
    ),
    summary: text,
    remedy: v.optional(about('One step a line.', text)),
  }),
  change: v.object({
    file: text,
    // `client` may be any string, because `undo` can print client ids that another version of this program recorded.
    client: v.optional(text),
    scope: v.optional(text),
    action: v.picklist(['add', 'update', 'remove', 'mend', 'copy', 'discard', 'restore', 'delete']),
    own: v.optional(v.boolean()),
    path: v.optional(about('The keys that lead to the entry.', texts)),
    command: v.optional(about("The client's own command that makes it.", text)),
    folder: v.optional(about('Where `command` runs.', text)),
    summary: v.optional(about('What it does, in plain words.', texts)),
    diff: about('Masked lines, for display.', texts),
    applied: v.boolean(),
    backup: v.optional(text),
    error: v.optional(v.object({ code: v.picklist(Object.keys(changeMessages.en.problems)), message: text })),
  }),
  next: v.object({ who: fixed(['author', 'agent']), step: text, command: v.optional(text) }),
};

/** @param {readonly string[]} values */
export function fixed(values) {
  return v.picklist(values, FIXED);
}

/**
 * @param {string} description
 * @param {v.GenericSchema} schema
 */
export function about(description, schema) {
  return v.pipe(schema, v.description(description));
}
