import type { Host } from './host.ts';
import { readRegistry } from './windows/registry.ts';
import { askUnixTool } from './processes/system-tools.ts';

const INTERNET_SETTINGS = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Internet Settings';

/** The operating system's proxy settings. Only the proxy for plain HTTP matters, since Studio does not use HTTPS. */
export interface SystemProxy {
  readonly http?: string;
  /** The hosts that bypass the proxy, such as `127.*` or `*.local`. `<local>` means every name without a dot. */
  readonly bypass: readonly string[];
}

export async function readSystemProxy(host: Host): Promise<SystemProxy | undefined> {
  if (host.platform === 'win32') return windowsProxy(host);
  return host.platform === 'darwin' ? macosProxy(host) : { bypass: [] };
}

async function windowsProxy(host: Host): Promise<SystemProxy | undefined> {
  const values = await readRegistry(host, INTERNET_SETTINGS);
  // INTERNET_SETTINGS has values for every account, so an empty result means that a Windows policy blocked the read.
  if (!values || Object.keys(values).length === 0) return undefined;

  // Windows' ProxyServer value is one address, or a list like `http=host:port;https=host:port`. Split only before a
  // scheme, because a password may contain a semicolon.
  const servers = values.ProxyEnable ? String(values.ProxyServer ?? '').split(/[;\s]+(?=(?:https?|ftp|socks)=)/i) : [];
  const forHttp = servers.find((server) => /^http=/i.test(server))?.slice('http='.length);
  const general = servers.find((server) => !/^(https?|ftp|socks)=/i.test(server));
  return {
    http: hostAndPort(forHttp ?? general),
    bypass: String(values.ProxyOverride ?? '').match(/[^;\s]+/g) ?? [],
  };
}

async function macosProxy(host: Host): Promise<SystemProxy | undefined> {
  const text = await askUnixTool(host, 'scutil', ['--proxy']);
  if (!text?.startsWith('<dictionary>')) return undefined;
  // Only top-level keys (two spaces of indent) count: scutil repeats them deeper for each network interface.
  const value = (key: string): string | undefined => new RegExp(`^ {2}${key} : (.+)$`, 'm').exec(text)?.[1];
  const address = [value('HTTPProxy'), value('HTTPPort')].filter(Boolean).join(':');

  const exceptions = /^ {2}ExceptionsList : <array> \{\n([^}]*)/m.exec(text)?.[1] ?? '';
  const bypass = [...exceptions.matchAll(/^ +\d+ : (.+)$/gm)].flatMap((row) => row[1] ?? []);
  return {
    http: value('HTTPEnable') === '1' ? hostAndPort(address) : undefined,
    bypass: value('ExcludeSimpleHostnames') === '1' ? [...bypass, '<local>'] : bypass,
  };
}

/**
 * Turns `http://user:password@proxy:8080` into `proxy:8080`. Returns undefined for an address with `@` but no port,
 * such as `user:pass@word`, because the apparent host could be part of a password.
 */
export function hostAndPort(address: string | undefined): string | undefined {
  const rest = address?.trim().replace(/^.*@|^\w+:\/\//s, '') ?? '';
  const [, host, port] = /^([\w.-]+|\[[\da-f:.]+\])(:\d{1,5})?\/?(?:$|[;\s])/i.exec(rest) ?? [];
  return host === undefined || (!port && address?.includes('@')) ? undefined : host + (port ?? '');
}
