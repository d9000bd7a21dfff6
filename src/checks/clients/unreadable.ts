import type { DamagedFile } from '../../clients/resolving/folder-view.ts';
import { isWritable } from '../../clients/source.ts';
import { needsCodePage } from '../../config-file/encoding.ts';
import { mendConfig } from '../../config-file/mend.ts';
import { isPastLimit } from '../../model/damage.ts';
import { SERVER_NAME } from '../../model/of-studio/link.ts';
import type { Check, Found } from '../check.ts';
import { showableName } from '../entry/fault.ts';
import { invalidFindings } from '../entry/invalid.text.ts';
import { locationOf, type JudgedClient } from '../judged-client.ts';
import { unreadableFindings } from './unreadable.text.ts';

type OwnFinding = Found<typeof unreadableFindings> | Found<typeof invalidFindings>;

export const unreadableCheck = { findings: unreadableFindings, files: checkUnreadable } satisfies Check;

function checkUnreadable(judged: JudgedClient): OwnFinding[] {
  const { state, here } = judged;
  const findings = here.folderView.damaged.flatMap((file) => damageFinding(judged, file) ?? []);
  const { fatalNeighbour } = here.folderView;
  if (fatalNeighbour?.entry.kind !== 'invalid' || !here.best) return findings;
  const { entry, name, top } = fatalNeighbour;
  const details = { problem: entry.problem, key: entry.key, server: showableName(name) };
  return [...findings, { id: 'client.entry-invalid', status: 'fail', ...locationOf(state, top.source), details }];
}

function damageFinding({ state, here, evidence }: JudgedClient, file: DamagedFile): OwnFinding | undefined {
  const { source, damage } = file;
  if (!isWorthReporting(file, here.works)) return undefined;
  const codePage = needsCodePage(damage) ? evidence.codePage : undefined;
  const canMend = isMendedByFix(file, codePage);
  const isUnchecked = isPastLimit(damage) || damage.cause === 'held';
  const severity = source.optional && here.works ? 'warn' : 'fail';
  const backup = canMend ? undefined : state.backups.get(source.target.file);
  const details = { ...damage, ...(canMend && codePage && { encoding: codePage }), backup };
  return {
    id: 'client.config-unreadable',
    status: isUnchecked ? 'skipped' : severity,
    ...locationOf(state, source),
    details,
    subject: { state, mendable: canMend ? source : undefined },
  };
}

export function isMendedByFix(file: DamagedFile, codePage: string | undefined): boolean {
  const { source, bytes } = file;
  if (!bytes || !isWritable(source) || !isWorthReporting(file, false)) return false;
  return mendConfig(bytes, source.target.syntax, codePage) !== undefined;
}

/**
 * Whether to report a damaged config file. If the client can start without the file (`optional`), it is reported only
 * if it may hold Studio's server entry.
 */
function isWorthReporting({ source, bytes }: DamagedFile, worksWithout: boolean): boolean {
  if (!source.optional) return true;
  if (source.ignores?.(SERVER_NAME)?.reason === 'untrusted') return false;
  return bytes ? containsServerName(bytes) : !worksWithout;
}

/** Whether a file's bytes contain "narraleaf". NUL bytes are dropped first, so that the name is found in UTF-16 too. */
export function containsServerName(bytes: Buffer): boolean {
  return bytes.toString('latin1').replaceAll('\0', '').toLowerCase().includes(SERVER_NAME);
}
