import type { HttpEntry } from '../../clients/entry.ts';
import type { Server } from '../../clients/resolving/server.ts';
import { endpointUrl, OLD_DEFAULT_PORT } from '../../model/of-studio/link.ts';
import { definitionWith, type Fault } from './fault.ts';

/** Compares the URL in a server's entry with Studio's address. If Studio's `port` is unknown, any port is accepted. */
export function addressFault(server: Server, entry: HttpEntry, port: number | undefined): Fault | undefined {
  const definition = definitionWith(server, [entry.urlKey]);
  const url = parseUrl(entry.url);
  const problem = url ? problemOf(url) : 'malformed';
  if (problem) {
    const details = {
      problem,
      // Do not show a URL with `@` after the host. In `http://me:12/34@host`, the password is parsed as port and path.
      found: url && !(url.pathname + url.search + url.hash).includes('@') ? showable(url) : undefined,
      expected: port === undefined ? undefined : endpointUrl(port),
    };
    return { id: 'client.address-wrong', status: 'fail', details, definition };
  }
  const found = Number(url?.port || 80);
  if (port === undefined || found === port) return undefined;
  const details = { found, expected: port, ...(found === OLD_DEFAULT_PORT && { oldDefault: true }) };
  return { id: 'client.port-mismatch', status: 'fail', details, definition };
}

/**
 * Returns Studio's URL on `port`. If only the port of `text` is wrong, its host (`localhost` or `127.0.0.1`) is kept,
 * because the user's NO_PROXY may list only that host.
 */
export function urlWithPort(text: string, port: number): string {
  const url = parseUrl(text);
  if (!url || problemOf(url) || url.search || url.hash) return endpointUrl(port);
  url.port = String(port);
  return url.href;
}

export function parseUrl(text: string): URL | undefined {
  return URL.canParse(text) && text.includes('://') ? new URL(text) : undefined;
}

/** Whether Studio accepts the URL's host. It listens only on IPv4, and refuses any other `Host` header. */
export function hasStudioHost({ hostname }: URL): boolean {
  return hostname === '127.0.0.1' || hostname === 'localhost';
}

function problemOf(url: URL): Extract<Fault, { id: 'client.address-wrong' }>['details']['problem'] | undefined {
  if (url.protocol !== 'http:') return 'scheme';
  if (!hasStudioHost(url)) return 'host';
  if (url.username || url.password) return 'credentials';
  if (/^\/mcp\/*$/.test(url.pathname)) return undefined;
  // Report `trailing` if `/mcp` is followed only by stray characters, such as a full stop or a full-width space.
  return /^\/mcp\/*(?:%[\dA-F]{2}|[^\w/])+$/.test(url.pathname) ? 'trailing' : 'path';
}

/**
 * Returns the URL without its password and query. The path could hold a token too, so it is shown as `/…` unless it is
 * at most three short words, such as `/v1/mcp`.
 */
function showable(url: URL): string {
  const path = /^(?:\/[a-zA-Z]{0,10}\d?){0,3}$/.test(url.pathname) ? url.pathname : '/…';
  return `${url.protocol}//${url.host}${path}`;
}
