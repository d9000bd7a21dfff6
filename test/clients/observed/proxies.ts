import { PORT, PROXY } from '../../support/scenario.ts';
import { row, withEntry } from './rows.ts';

const variables = (verdicts, env, url) =>
  row(verdicts, `${JSON.stringify(env)}${url ? ` for ${url}` : ''}`, (client, { http }) =>
    withEntry(client, http(url), { env }),
  );
const exempting = (verdicts, list, url) => variables(verdicts, { HTTP_PROXY: PROXY, NO_PROXY: list }, url);
const BY_NAME = `http://localhost:${PORT}/mcp`;

export const PROXY_ROWS = [
  variables('nnnnn', { HTTP_PROXY: PROXY }),
  variables('nnnnn', { http_proxy: PROXY }),
  variables('nyynn', { HTTPS_PROXY: PROXY }),
  variables('nyynn', { https_proxy: PROXY }),
  variables('nnnny', { ALL_PROXY: PROXY }),
  variables('nnnny', { all_proxy: PROXY }),
  variables('nnnnn', { HTTP_PROXY: PROXY, http_proxy: '' }),
  variables('nynnn', { HTTP_PROXY: '', http_proxy: PROXY }),
  variables('nnnnn', { HTTP_PROXY: PROXY }, BY_NAME),
  variables('yyyyy', { HTTP_PROXY: PROXY, no_proxy: '127.0.0.1' }),
  variables('ynyny', { HTTP_PROXY: PROXY, no_proxy: '127.0.0.1', NO_PROXY: 'example.test' }),
  variables('nynyn', { HTTP_PROXY: PROXY, no_proxy: 'example.test', NO_PROXY: '127.0.0.1' }),
  variables('yyyyn', { HTTP_PROXY: PROXY, no_proxy: '', NO_PROXY: '127.0.0.1' }),
  variables('ynyyy', { HTTP_PROXY: PROXY, no_proxy: '127.0.0.1', NO_PROXY: '' }),
  exempting('ynyyy', '*'),
  exempting('yyyyy', '*', BY_NAME),
  exempting('ynyny', 'example.test,*'),
  exempting('nnnnn', 'localhost'),
  exempting('yyyyy', 'LOCALHOST', BY_NAME),
  exempting('yyyyy', '.localhost', BY_NAME),
  exempting('nnnnn', '127.0.0.1', BY_NAME),
  exempting('yyyyy', 'localhost, 127.0.0.1'),
  exempting('ynyyn', 'localhost 127.0.0.1'),
  exempting('nnnnn', 'localhost;127.0.0.1'),
  exempting('ynyyy', `127.0.0.1:${PORT}`),
  exempting('nnnnn', '127.0.0.1:1'),
  exempting('yyyny', '127.0.0.0/8'),
  exempting('nnnnn', '127.*'),
].flat();
