import { isAuthorization } from './credential.ts';

/** How a client's HTTP library treats what an entry gives it. Without any, it behaves as Node's `fetch` does. */
export interface RequestHabits {
  /**
   * A Rust library. It takes any script in a header's value but does not trim a line break, and of two spellings of
   * one header it sends either.
   */
  readonly native?: boolean;
  /** It leaves out a header that cannot be sent, where others give up. */
  readonly dropsBadHeaders?: boolean;
  /** It sends a `Host` from the entry, which Studio then checks. */
  readonly sendsHost?: boolean;
  /** It passes over a name and password in the address, where others give up. */
  readonly dropsUserinfo?: boolean;
  /** It takes the address as typed, where others trim it and read full-width digits. */
  readonly literalUrl?: boolean;
}

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** The address that is really dialled, when that is not plain from the text. */
export function dialledUrl(text: string, { dropsUserinfo, literalUrl }: RequestHabits): string {
  if (literalUrl || !/^\s*http:/i.test(text) || !URL.canParse(text)) return text;
  const url = new URL(text);
  if (dropsUserinfo && (url.username || url.password)) return Object.assign(url, { username: '', password: '' }).href;
  return text.includes('://') ? text : url.href;
}

export function isUndiallable(url: string, { literalUrl }: RequestHabits): boolean {
  return literalUrl === true && /^\s|^[^/]*\/\/[^/]*[^ -~]/.test(url);
}

/** Whether this header alone makes the request to `url` fail. What is wrong with a token is told elsewhere. */
export function spoilsRequest(name: string, value: string, url: string, habits: RequestHabits): boolean {
  if (isAuthorization(name)) return false;
  if (name.toLowerCase() === 'host') {
    const port = URL.canParse(url) ? new URL(url).port : '';
    return habits.sendsHost === true && ![`127.0.0.1:${port}`, `localhost:${port}`].includes(value.toLowerCase());
  }
  const isSendable = habits.native ? !/[\r\n]/.test(value) : !/[\r\n\u0100-\uFFFF]/.test(value.trim());
  return !habits.dropsBadHeaders && !(HEADER_NAME.test(name) && isSendable);
}
