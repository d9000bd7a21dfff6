import fs from 'node:fs';
import { CLIENTS } from '../../src/clients/index.ts';
import { createReader } from '../../src/clients/reading/reader.ts';
import { byTransport } from '../../src/clients/tools/call-limit.ts';
import { KnownSecrets } from '../../src/model/secret.ts';
import { chooseConnection } from '../../src/repairs/choose-connection.ts';
import { declaredHttp } from '../../src/repairs/situation.ts';
import { code, table } from './markdown.js';

/**
 * @import { Client } from '../../src/clients/client.ts'
 * @import { Host } from '../../src/platform/host.ts'
 */

const CONNECTION_NAMES = { http: 'HTTP', stdio: 'Bridge', relay: 'Relay' };
const TABLE = /(?<=<!-- The table is generated[^>]*-->\n)[^]*?(?=<!-- End of the table)/;

/**
 * Returns the text of the docs page `file`, with its table of agent clients regenerated from `CLIENTS`.
 * @param {string} file
 */
export function clientsPage(file) {
  const rows = CLIENTS.map((client) => [
    `${client.name} (${code(client.id)})`,
    filesOf(client),
    CONNECTION_NAMES[defaultConnectionOf(client)],
    passedOf(client),
    limitsOf(client),
    resultLimitOf(client),
    'ran' in client.knownFrom
      ? `Ran ${client.knownFrom.ran}`
      : `Its ${client.knownFrom.read}`.replace('Its guides', "Others' guides"),
  ]);
  const drawn = table(
    ['Client', 'User file; project file', 'Gets', 'Whole job', 'Call limit and caps', 'Cuts a result at', 'Known from'],
    rows,
  );
  return fs.readFileSync(file, 'utf8').replace(TABLE, () => `\n${drawn}\n\n`);
}

/**
 * Returns the connection type (HTTP, stdio or relay) that `setup` chooses by default for a client's user-level config.
 * Assumes that the config is not in git, where the risk of leaking the token could change the choice.
 * @param {Client} client
 */
function defaultConnectionOf(client) {
  return chooseConnection({ http: declaredHttp(client), hasBridge: true });
}

/** @param {Client} client */
function passedOf({ toolUse: { passedJob = [] } = {} }) {
  const names = passedJob.map((each) => (each === 'http' ? 'HTTP' : 'the relay'));
  return names.length > 0 ? `Passed over ${names.join(' and ')}` : 'Not run';
}

/** @param {Client} client */
function resultLimitOf({ toolUse: { resultLimit } = {} }) {
  if (!resultLimit) return 'Not known';
  const { characters, bytes, tokens, lines, rest, knownBy } = resultLimit;
  const sizes = Object.entries({ characters, bytes, tokens, lines }).flatMap(([unit, size]) =>
    size === undefined ? [] : `${size.toLocaleString('en')} ${unit}`,
  );
  return `${sizes.join(' or ')}; the rest is ${rest === 'lost' ? 'lost' : 'in a file'} (${knownBy})`;
}

/** @param {Client} client */
function filesOf(client) {
  /** @type {(platform: Host['platform']) => string[]} */
  const on = (platform) => {
    const { user, project } = client.destinations(createReader(emptyHost(platform)));
    return [user, project].flatMap((source) => (source ? shortened(source.target.file) : []));
  };
  const [[user = '', project], [onWindows = '']] = [on('linux'), on('win32')];
  const where = onWindows === user ? code(user) : `${code(user)}, on Windows ${code(onWindows.replaceAll('/', '\\'))}`;
  return project ? `${where}; ${code(project)}` : where;
}

/** @param {string} file */
function shortened(file) {
  return file
    .replaceAll('\\', '/')
    .replace(/^(?:C:)?\/project\//, '')
    .replace(/^(?:C:)?\/home/, '~')
    .replace('~/AppData/Roaming', '%APPDATA%')
    .replace('~/AppData/Local', '%LOCALAPPDATA%');
}

/** @param {Client} client */
function limitsOf({ dialect, toolUse: { callLimit, cap, dropsTool } = {} }) {
  /** @param {number | undefined} ms */
  const seconds = (ms) => (ms === undefined ? 'none known' : `${ms / 1000} s`);
  const { setting, alsoReportedMs, knownBy } = callLimit ?? {};
  const defaults = byTransport(callLimit?.defaults);
  const ceilings = byTransport(callLimit?.ceilings);
  const [http, stdio] = [seconds(defaults.http), seconds(defaults.stdio)];
  const call = [
    http === stdio || !dialect.http ? `Call: ${stdio}` : `Call: HTTP ${http}, stdio ${stdio}`,
    alsoReportedMs && `or ${seconds(alsoReportedMs)}`,
    setting && `set by ${code(setting.key)}`,
    ceilings.http && `HTTP at most ${seconds(ceilings.http)}`,
    ceilings.stdio && `stdio at most ${seconds(ceilings.stdio)}`,
  ];
  return [
    callLimit ? `${call.filter(Boolean).join(', ')} (${knownBy})` : 'Call: not known',
    cap &&
      `${cap.tools} tools${cap.descriptionCharacters ? ` and ${cap.descriptionCharacters.toLocaleString('en')} characters of description` : ''}${cap.shared ? ' over all servers' : ''}`,
    dropsTool && 'Drops plugin tools',
  ]
    .filter(Boolean)
    .join('. ');
}

/** @type {(platform: Host['platform']) => Host} */
function emptyHost(platform) {
  const root = platform === 'win32' ? 'C:\\' : '/';
  return {
    platform,
    arch: 'x64',
    release: '',
    home: `${root}home`,
    account: 'author',
    cwd: `${root}project`,
    env: {},
    files: { read: () => ({ kind: 'missing' }), info: () => undefined, list: () => [], realPath: (path) => path },
    now: () => new Date(0),
    secrets: new KnownSecrets(),
  };
}
