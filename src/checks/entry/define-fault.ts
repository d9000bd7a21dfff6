import { isObject } from '../../model/json.ts';
import type { Catalog, Language } from '../../model/language.ts';
import { defineFinding, type DetailsSchema, type FindingDefinition, type FindingKind } from '../define-finding.ts';

const NOT_IN_USE: Catalog<string> = {
  en: '. That entry is not the one used in this folder',
  ja: '。このフォルダーでは、この接続設定は使われていません',
  zh: '。当前文件夹没有使用这条连接配置',
};

/**
 * Declares a finding about a faulty server entry. Such a finding has status `warn` when the client does not use that
 * entry, so the message gets a sentence that says so. The exception is a warning with `details.unconfirmed` set.
 */
export function defineEntryFault<const Id extends string, Schema extends DetailsSchema>(
  id: Id,
  define: () => FindingDefinition<Schema>,
): FindingKind<Id, Schema> {
  return defineFinding(id, () => withNotInUse(define()));
}

function withNotInUse<Schema extends DetailsSchema>(definition: FindingDefinition<Schema>): FindingDefinition<Schema> {
  const inLanguage = (language: Language): (typeof definition)[Language] => ({
    ...definition[language],
    report(finding, wording) {
      const text = definition[language].report(finding, wording);
      const isUnconfirmed = isObject(finding.details) && finding.details.unconfirmed === true;
      if (finding.status !== 'warn' || isUnconfirmed) return text;
      return { ...text, summary: text.summary + NOT_IN_USE[language] };
    },
  });
  return { ...definition, en: inLanguage('en'), ja: inLanguage('ja'), zh: inLanguage('zh') };
}
