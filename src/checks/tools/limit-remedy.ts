import * as v from 'valibot';
import { RELAY_OBSTACLES, type RelayObstacle } from '../../model/connection.ts';
import type { Catalog, Language } from '../../model/language.ts';
import { clientPhrases, switchArguments } from '../client-phrases.ts';
import type { MaskedFinding, TextHelpers } from '../define-finding.ts';

/** Schema of a finding's optional field that says why `doctor --fix` cannot switch the app to our relay. */
export const noRelayDetail = v.optional(v.picklist(RELAY_OBSTACLES));

const WITHOUT_RELAY: Catalog<(command: string) => Record<RelayObstacle, string>> = {
  en: (command) => ({
    'shared-file': `The relay gets past this, but it works on this computer only, and this file may be shared. If only you use the file: ${command}`,
    merged:
      'The relay gets past this, but the app combines this entry with an HTTP entry in another file. Remove one of the two, and check again',
    wsl: 'The relay gets past this, but it cannot cross from WSL to Windows. Run the app and this program on Windows itself',
    'cannot-run':
      'The relay gets past this, but it did not start on this computer. Allow it in your security software, and try again',
  }),
  ja: (command) => ({
    'shared-file': `リレーなら解決できますが、リレーはこのパソコンでしか動かず、このファイルは共有されているかもしれません。ご自分だけが使うファイルなら：${command}`,
    merged:
      'リレーなら解決できますが、アプリがこの接続設定を別のファイルの HTTP の設定と組み合わせています。どちらかを削除してから、もう一度調べてください',
    wsl: 'リレーなら解決できますが、WSL と Windows の間は越えられません。アプリとこのプログラムを Windows 側で実行してください',
    'cannot-run':
      'リレーなら解決できますが、このパソコンでは起動できませんでした。セキュリティソフトで許可してから、もう一度お試しください',
  }),
  zh: (command) => ({
    'shared-file': `中继可以解决这个问题，但它只能在这台电脑上运行，而这个文件可能与他人共享。如果只有你自己使用这个文件：${command}`,
    merged: '中继可以解决这个问题，但应用会把这条连接配置与另一个文件中的 HTTP 配置合并。请删除其中一条，然后重新检查',
    wsl: '中继可以解决这个问题，但它无法跨越 WSL 与 Windows。请直接在 Windows 上运行该应用和本程序',
    'cannot-run': '中继可以解决这个问题，但它在这台电脑上未能启动。请在安全软件中允许它运行，然后重试',
  }),
};

export function limitRemedy(
  language: Language,
  finding: MaskedFinding<{ readonly noRelay?: RelayObstacle }>,
  wording: TextHelpers,
): string | undefined {
  const { fixable, scope, details } = finding;
  const isSetElsewhere = scope === 'system' || scope === 'environment';
  if (fixable || isSetElsewhere) return clientPhrases[language].fixAdvice(finding, wording);
  return details.noRelay && WITHOUT_RELAY[language](wording.cli(switchArguments(finding, 'relay')))[details.noRelay];
}
