import { isAuthorization } from './credential.ts';

/** How a client's HTTP library treats an entry's URL and headers. The default is what Node's `fetch` does. */
export interface HttpBehaviour {
  /**
   * True if the client uses a Rust HTTP library. That library accepts non-Latin header values, does not trim line
   * breaks from them, and sends only one of two headers whose names differ only in case.
   */
  readonly native?: boolean;
  /** True if the client drops an invalid HTTP header and still sends the request. Other clients fail. */
  readonly dropsBadHeaders?: boolean;
  /** True if the client sends a `Host` header that is set in a server's entry. Studio refuses a wrong `Host`. */
  readonly sendsHost?: boolean;
  /** True if the client ignores `user:password@` in a server's URL. Other clients fail on such a URL. */
  readonly dropsUserinfo?: boolean;
  /** True if the client uses a server's URL exactly as written. Other clients trim it and convert full-width digits. */
  readonly literalUrl?: boolean;
}

/** Node's `fetch` gives up when a reply's headers take longer than this, whatever a client's own timeout is. */
export const FETCH_TIMEOUT_MS = 300_000;

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

export function requestedUrl(text: string, { dropsUserinfo, literalUrl }: HttpBehaviour): string {
  if (literalUrl || !/^\s*http:/i.test(text) || !URL.canParse(text)) return text;
  const url = new URL(text);
  if (dropsUserinfo && (url.username || url.password)) return Object.assign(url, { username: '', password: '' }).href;
  return text.includes('://') ? text : url.href;
}

export function isUnusableUrl(url: string, { literalUrl }: HttpBehaviour): boolean {
  return literalUrl === true && /^\s|^[^/]*\/\/[^/]*[^ -~]/.test(url);
}

/** Whether this header alone makes the request to `url` fail. `Authorization` is checked elsewhere, with the token. */
export function headerBreaksRequest(name: string, value: string, url: string, behaviour: HttpBehaviour): boolean {
  if (isAuthorization(name)) return false;
  if (name.toLowerCase() === 'host') {
    const port = URL.canParse(url) ? new URL(url).port : '';
    return behaviour.sendsHost === true && ![`127.0.0.1:${port}`, `localhost:${port}`].includes(value.toLowerCase());
  }
  const isSendable = behaviour.native ? !/[\r\n]/.test(value) : !/[\r\n\u0100-\uFFFF]/.test(value.trim());
  return !behaviour.dropsBadHeaders && !(HEADER_NAME.test(name) && isSendable);
}
