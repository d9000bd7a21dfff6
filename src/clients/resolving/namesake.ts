import { isObject, type Json } from '../../model/json.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import { commandWords, valuesWithRole } from '../dialects/any.ts';
import { addressIndex, startsMcpRemote } from '../reading/mcp-remote.ts';
import { isStudioPort } from './recognise.ts';

const THIS_COMPUTER = /^(?:127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(?:.+\.)?localhost|host\.(?:docker|containers)\.internal)$/;
const PUBLIC_NAME = /\.(?!local$|internal$)[a-z]{2,}$/;

/**
 * Whether a config entry points to another computer, and so may be an unrelated server. Returns false if the entry was
 * clearly meant for Studio: it has Studio's token, or a local network address with Studio's port.
 */
export function leadsToAnotherComputer(raw: Json | undefined, link: StudioLink): boolean {
  if (!isObject(raw)) return false;
  const words = commandWords(raw);
  const addresses = [
    ...valuesWithRole('address', raw),
    ...(startsMcpRemote(words) ? [words[addressIndex(words)]] : []),
  ];
  if (!addresses.some((address) => typeof address === 'string' && isRemote(address, link))) return false;
  const token = link.token?.reveal();
  return token === undefined || !JSON.stringify(raw).includes(token);
}

function isRemote(address: string, link: StudioLink): boolean {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) return false;
  const { hostname, port } = new URL(address);
  // A host name with `$` or `{` is an unexpanded variable. It may mean this computer, so it does not count as remote.
  if (THIS_COMPUTER.test(hostname) || /[${]/.test(hostname)) return false;
  return PUBLIC_NAME.test(hostname) || !isStudioPort(Number(port), link);
}
