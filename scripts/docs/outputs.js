// Schemas of each command's `--json` output. The end-to-end tests validate the real output against these schemas.
import * as v from 'valibot';
import { APPS_WITHOUT_FILE } from '../../src/clients/by-hand/index.ts';
import { CLIENT_IDS } from '../../src/clients/index.ts';
import { allTopics } from '../../src/explain/match.ts';
import { LANGUAGES } from '../../src/model/language.ts';
import { SCHEMA_VERSION } from '../../src/report/output.ts';
import { HISTORY_COUNTS } from '../../src/model/of-studio/history.ts';
import { about, fixed, parts, text, texts, time, whole } from './parts.js';

const findings = v.array(parts.finding);

const history = about(
  "From Studio's log. A count of 0 is left out.",
  v.object({ since: time, ...v.entriesFromList(HISTORY_COUNTS, v.optional(whole)) }),
);

const report = {
  status: fixed(['ok', 'warn', 'fail', 'inconclusive']),
  generatedAt: v.optional(time),
  environment: v.object({
    cli: text,
    node: text,
    os: text,
    studio: v.optional(text),
    install: v.optional(v.picklist(['executable', 'npm'])),
    program: v.optional(about('With --from: what the author types to start this program.', text)),
    apps: v.optional(about('The version of each client whose files show one, by its id.', v.record(text, text))),
    history: v.optional(history),
    language: v.picklist(LANGUAGES),
  }),
  findings,
};

const changes = {
  outcome: fixed(['changed', 'unchanged', 'needs-consent', 'needs-author', 'failed']),
  changes: v.array(parts.change),
  restart: about('The clients that have to be restarted.', v.array(parts.client)),
  next: v.optional(parts.next),
};

const snippet = v.object({
  client: v.picklist([...CLIENT_IDS, ...APPS_WITHOUT_FILE.map(({ id }) => id)]),
  file: v.optional(about('Absent for an app with no file.', text)),
  transport: v.optional(about('For an app with no file.', v.picklist(['http', 'stdio', 'relay']))),
  holdsToken: v.boolean(),
  link: v.optional(about("The app's own install link.", text)),
  text: v.optional(text),
});

const refused = v.object({ client: parts.client, code: parts.errorCode, message: text });

const record = v.object({
  id: whole,
  record: about('The file that holds it.', text),
  state: v.picklist(['undoable', 'newer', 'damaged']),
  command: v.optional(about('`setup`, `fix`, `port`, or a command of another version.', text)),
  time: v.optional(time),
  files: v.optional(texts),
});

const port = {
  port: whole,
  state: fixed(['free', 'studio', 'in-use', 'reserved', 'unknown']),
  answering: v.optional(about('With `studio`.', v.boolean())),
  listening: v.optional(about('With `in-use`.', v.boolean())),
  pid: v.optional(whole),
  name: v.optional(about('The program that holds the port.', text)),
  rule: v.optional(v.object({ listenAddress: text, listenPort: whole, connectAddress: text, connectPort: whole })),
  range: v.optional(parts.range),
  reason: v.optional(about('With `unknown`.', v.picklist(['sandbox', 'container', 'wsl', 'starting', 'bind-failed']))),
  risk: v.optional(
    v.object({ reason: v.picklist(['dynamic-range', 'fetch-refuses']), range: v.optional(parts.range) }),
  ),
  studioPort: about("Studio's default port unless `settings` is `read`.", whole),
  settings: v.picklist(['read', 'missing', 'unreadable']),
  summary: text,
  remedy: v.optional(text),
  adminCommands: about('Another way out, which needs an administrator. They are never run.', texts),
};

const tool = v.object({
  name: text,
  plugin: v.optional(text),
  folders: v.optional(about('Those of the open projects that offer it.', texts)),
});

const folder = v.object({
  path: text,
  exists: v.boolean(),
  folder: about('The folder that Studio judges by.', text),
  verdict: fixed(['allowed', 'asks', 'never']),
  reason: v.nullable(v.picklist(['project', 'listed', 'full-access', 'root', 'home', 'studio', 'untrusted'])),
  within: v.optional(about('The project or listed folder that holds it.', text)),
  onlyFor: v.optional(
    about('The trusted projects, when the verdict does not hold for an untrusted one that is open.', texts),
  ),
});

const refusal = v.object({
  code: about("Studio's code, which this release may not know.", text),
  count: whole,
  needs: parts.needs,
  repeats: v.boolean(),
  cleared: about('Since the last one, the tool has worked or the permission has been given.', v.boolean()),
  first: time,
  last: time,
  tool: about('That of the last refusal, as are `client` and `message`.', text),
  client: v.optional(about('The name that the client gave Studio. It is not a client id.', text)),
  message: v.optional(text),
  tools: texts,
  clients: texts,
});

const event = v.object({
  kind: v.picklist(['start-failed', 'move-failed', 'moved', 'token-replaced']),
  port: v.optional(whole),
  cause: v.optional(v.picklist(['in-use', 'reserved', 'other'])),
  count: whole,
  last: time,
  cleared: v.boolean(),
});

const explained = {
  id: v.picklist(allTopics()),
  kind: v.picklist(['refusal', 'folder', 'finding', 'help']),
  needs: parts.needs,
  title: text,
  meaning: text,
  action: text,
};

const match = v.object({
  ...explained,
  alternative: about('A less likely cause of words that an earlier match explains.', v.boolean()),
  certain: about('The words have no other cause, or this is the one that is seen on this computer.', v.boolean()),
  cautions: texts,
  state: about('Sentences on how things stand on this computer.', texts),
  findings,
});

export const outputs = {
  doctor: output('doctor', {
    ...report,
    next: v.optional(parts.next),
    partial: v.optional(about('With --from: findings are missing.', v.picklist(['shortened', 'cut']))),
    lost: v.optional(about('The ids that a cut paste names only in its text.', texts)),
  }),
  doctorFix: output('doctor --fix', {
    ...report,
    ...changes,
    port: v.optional(about('When Studio is moved.', whole)),
    previousPort: v.optional(whole),
  }),
  setup: output('setup', {
    absent: v.optional(about('The clients that were set up but not found on this computer.', v.array(v.string()))),
    ...changes,
    findings: v.optional(findings),
    errors: v.optional(about('One for each client that was left as it was.', v.array(refused))),
    error: v.optional(about('The first of `errors`.', parts.failure)),
    snippets: v.optional(
      about(
        'With --print or --copy, or for an app with no file. --copy alone leaves out their text and link.',
        v.array(snippet),
      ),
    ),
  }),
  undo: output('undo', changes),
  uninstall: output('uninstall', changes),
  undoList: output('undo --list', { folder: text, records: v.array(record) }),
  port: output('port, port N', port),
  portFree: output('port --free', {
    port: whole,
    dynamicRange: v.optional(parts.range),
    checkedIn: v.optional(v.picklist(['wsl', 'container'])),
  }),
  portSet: output('port --set', { ...changes, port: whole, previousPort: whole }),
  tools: output('tools', { tools: v.array(tool), findings }),
  folder: output('folder', {
    folders: v.array(folder),
    prompt: about(
      "What Studio's question would name, and what is left over.",
      v.object({ folders: texts, later: texts }),
    ),
    projectFolders: v.optional(about('Those of the open projects, when Studio said.', texts)),
  }),
  log: output('log', {
    files: texts,
    since: v.optional(time),
    from: v.optional(time),
    to: v.optional(time),
    calls: whole,
    refusals: v.array(refusal),
    events: v.array(event),
    history: v.optional(history),
    unreadableLines: whole,
  }),
  explain: output('explain', {
    matches: about('Best first.', v.array(match)),
    approximate: about("Found only by allowing for typos, or from the author's own words.", v.boolean()),
    findings: v.optional(about('For unknown text: the failures and warnings that `doctor` finds now.', findings)),
    history: v.optional(history),
    codes: v.optional(about('Every refusal code, when there was no text.', v.array(v.object(explained)))),
  }),
  help: output('--help', { help: text }),
  version: output('--version', { version: text }),
  error: output('Any command that could not do its job', { error: parts.failure }),
};

/**
 * @param {string} description
 * @param {v.ObjectEntries} fields
 */
function output(description, fields) {
  return about(description, v.object({ schemaVersion: v.literal(SCHEMA_VERSION), ...fields }));
}
