import fc from 'fast-check';
import { AUTH, FORMS, OLD_URL, PORT, STALE, TOKEN, URL } from '../../support/scenario.ts';
import { mostly } from './mostly.ts';

const ADDRESS = mostly(
  URL,
  [
    OLD_URL,
    OLD_URL,
    `${URL}/`,
    `${URL}?from=agent`,
    `http://localhost:${PORT}/mcp`,
    `HTTP://LOCALHOST:${PORT}/mcp`,
    `http://127.0.0.1:${PORT}/sse`,
    `http://127.0.0.1:${PORT}/MCP`,
    `https://127.0.0.1:${PORT}/mcp`,
    `http://me:secret@127.0.0.1:${PORT}/mcp`,
    `127.0.0.1:${PORT}/mcp`,
    'http://127.0.0.1:${NL_PORT}/mcp',
    'http://127.0.0.1:{env:NL_PORT}/mcp',
  ],
  3,
);

const AUTHORIZATION = mostly(
  AUTH.Authorization,
  [
    STALE.Authorization,
    TOKEN,
    `bearer ${TOKEN}`,
    ` Bearer  ${TOKEN} `,
    'Bearer <token>',
    ...[
      '${NL_KEY}',
      '$NL_KEY',
      '${env:NL_KEY}',
      '{env:NL_KEY}',
      '%NL_KEY%',
      '${NL_UNSET}',
      `\${NL_UNSET:-${TOKEN}}`,
    ].map((reference) => `Bearer ${reference}`),
    '${NL_HEADER}',
  ],
  3,
);

const HEADERS = fc
  .tuple(
    mostly('Authorization', ['authorization', 'authorization', 'AUTHORIZATION', 'X-Api-Key'], 5),
    AUTHORIZATION,
    mostly(
      {},
      [
        { 'X-Note': 'mine' },
        { 'X-Count': 5 },
        { Origin: 'http://localhost' },
        { Host: 'studio.test' },
        { authorization: STALE.Authorization },
      ],
      8,
    ),
  )
  .map(([name, value, more]) => ({ ...more, [name]: value }));

const TYPE = mostly(
  {},
  ['http', 'streamable-http', 'streamableHttp', 'remote', 'sse', 'stdio', undefined].map((type) => ({ type })),
  7,
);

const EXTRA = mostly(
  {},
  Object.entries({
    note: ['mine'],
    enabled: [true, false, 'true'],
    disabled: [true, false],
    timeout: [20_000, '20000', -1],
    oauth: [false, true],
    tools: [['*'], '*'],
    args: [[], 'x'],
    env: [{}, { A: 1 }],
    startup_timeout_sec: [20, '20'],
    bearer_token_env_var: ['NL_KEY', 'NL_UNSET'],
    env_http_headers: [{ Authorization: 'NL_HEADER' }, { Authorization: 'NL_UNSET' }],
  }).flatMap(([key, values]) => values.map((value) => ({ [key]: value }))),
  2,
);

/** A random narraleaf entry, possibly with mistakes from editing by hand, and sometimes in another client's format. */
export function entryFor(client) {
  const forms = mostly(FORMS[client], Object.values(FORMS), 5);
  const http = fc.tuple(forms, ADDRESS, HEADERS).map(([form, url, headers]) => form.http(url, headers));
  const whole = fc.tuple(mostly(http, [forms.map(({ bridge }) => bridge)], 6), TYPE, EXTRA);
  const entry = whole.map((parts) => JSON.parse(JSON.stringify(Object.assign({}, ...parts))));
  return mostly(entry, [{ enabled: false }, { enabled: true }, { url: URL }], 15);
}

/** Sometimes adds the entry of a second server, `other`. It may be well formed or malformed, but it never connects. */
export function neighbourFor(client) {
  const others = [
    FORMS[client].http(OLD_URL, {}),
    ...Object.values(FORMS).map(({ http }) => http(OLD_URL, {})),
    {},
    'text',
    { enabled: false },
  ];
  return mostly(
    {},
    others.map((other) => ({ other })),
    6,
  );
}
