import type { ProxyRules } from '../../clients/client.ts';
import { rawVariable, type Host } from '../../platform/host.ts';
import { hostAndPort } from '../../platform/system-proxy.ts';
import type { Check, Found } from '../check.ts';
import { hasStudioHost, parseUrl } from '../entry/address.ts';
import type { Evidence } from '../evidence.ts';
import type { JudgedClient } from '../judged-client.ts';
import { proxyFindings } from './proxy.text.ts';

/** The order in which to pick a proxy variable to report if several are set. It is the same for every client. */
const REPORTING_ORDER = ['HTTP_PROXY', 'http_proxy', 'HTTPS_PROXY', 'https_proxy', 'ALL_PROXY', 'all_proxy'];
/** `mcp-remote --enable-proxy` reads the proxy variables by the rules of its HTTP library, undici. */
const WRAPPER_RULES: ProxyRules = {
  variables: ['http_proxy', 'HTTP_PROXY'],
  exemptions: ['no_proxy', 'NO_PROXY'],
  understands: ['ports', 'spaces', 'star'],
};

type OwnFinding = Found<typeof proxyFindings>;

export const proxyCheck = { findings: proxyFindings, client: checkProxy } satisfies Check;

export function checkProxy({ state, evidence, here }: JudgedClient): OwnFinding[] {
  const server = here.best?.server;
  if (server?.entry.kind !== 'http') return [];
  const { wrapper } = server.entry;
  const rules = wrapper ? wrapper.usesProxy && WRAPPER_RULES : state.client.proxy;
  const url = parseUrl(server.entry.url);
  if (!rules || !url || !hasStudioHost(url)) return [];

  const { platform } = state.reader.host;
  const { env } = here.folderView;
  const read: ReadVariable = (name) =>
    rawVariable({ platform, env: wrapper?.launch.env ?? {} }, name) ?? rawVariable({ platform, env }, name);
  const variable =
    rules.exemptions.find((name) => read(name) || (rules.emptyCounts?.includes(name) && read(name) === '')) ??
    'NO_PROXY';
  const ignoresList =
    state.version !== undefined && rules.ignoresExemptions?.(state.reader.host, state.version) === true;
  const exemptions = read(variable) ?? '';
  const isListed = isExempt(exemptions, url, rules);
  if (isListed && !ignoresList) return [];
  // People sometimes paste a proxy's address into NO_PROXY, so any `user:password@` is removed before we show the list.
  const listed = exemptions
    .replaceAll(/(?<!\S)\S*@/g, '')
    .split(/[\s,;]+/)
    .filter(Boolean);
  const route = variableRoute(read, rules) ?? (rules.system ? systemRoute(evidence, url, platform) : undefined);
  if (!route) return [];

  const { certain, ...found } = route;
  const noProxy = [...new Set([...listed, '127.0.0.1', 'localhost'])].join(',');
  const details = { ...found, variable, noProxy, ...(ignoresList && { version: state.version }) };
  const status = certain && !isListed ? 'fail' : 'warn';
  return [{ id: 'network.proxy', status, clients: [state.id], details, subject: { state, server } }];
}

type Route = Pick<OwnFinding['details'], 'source' | 'proxy'> & { readonly certain: boolean };

type ReadVariable = (name: string) => string | undefined;

function variableRoute(read: ReadVariable, rules: ProxyRules): Route | undefined {
  const isHidden = (name: string): boolean =>
    rules.emptyCounts?.some((other) => other.toUpperCase() === name.toUpperCase() && read(other) === '') ?? false;
  const source = REPORTING_ORDER.find((name) => rules.variables.includes(name) && read(name) && !isHidden(name));
  if (source === undefined) return undefined;
  const address = read(source) ?? '';
  const url = parseUrl(address.includes('://') ? address : `http://${address}`);
  // Clients differ in how they treat a SOCKS proxy or an unparsable proxy address, so the effect of these is uncertain.
  const certain = !rules.unconfirmed && /^https?:$/.test(url?.protocol ?? '');
  // `URL.host` is not safe to show: the parser reads a password that contains `/` or `#` as the host.
  return { source, proxy: hostAndPort(address), certain };
}

function systemRoute({ systemProxy }: Evidence, url: URL, platform: Host['platform']): Route | undefined {
  // On macOS we ignore the system proxy's bypass list, because Codex's HTTP library ignores it.
  if (!systemProxy?.http || (platform !== 'darwin' && systemProxy.bypass.includes(url.hostname))) return undefined;
  return { source: 'system', proxy: systemProxy.http, certain: systemProxy.certain };
}

/**
 * Whether a NO_PROXY list exempts the URL from the proxy. `localhost` in the list does not cover 127.0.0.1. No client
 * understands `127.*`, or semicolons between the items.
 */
function isExempt(list: string, url: URL, { understands }: ProxyRules): boolean {
  const patterns = list
    .toLowerCase()
    .split(understands.includes('spaces') ? /[\s,]/ : ',')
    .map((each) => each.trim());
  const starCovers =
    understands.includes('listed-star') || (understands.includes('star') ? list === '*' : url.hostname === 'localhost');
  return patterns.some((pattern) => {
    const name = pattern.replace(/^\.(?=localhost)/, '');
    if (name === url.hostname || (name === '*' && starCovers)) return true;
    return name === url.host
      ? understands.includes('ports')
      : understands.includes('networks') && isInNetwork(url, name);
  });
}

function isInNetwork(url: URL, pattern: string): boolean {
  const [, network, bits] = /^(\d+(?:\.\d+){3})\/(\d+)$/.exec(pattern) ?? [];
  if (network === undefined || url.hostname !== '127.0.0.1') return false;
  const prefixOf = (address: string): number =>
    Math.floor(address.split('.').reduce((sum, part) => sum * 256 + Number(part), 0) / 2 ** (32 - Number(bits)));
  return prefixOf(network) === prefixOf(url.hostname);
}
