import type { SharingCause } from '../../model/damage.ts';
import type { Catalog, Language } from '../../model/language.ts';

const messages: Catalog<Readonly<Record<SharingCause, string>>> = {
  en: {
    anchor: 'The value is marked with a YAML anchor (&name) and is used in another place, which would change too.',
    alias: 'The value is a YAML alias (*name) of one in another place, which would change too.',
    'merge-key': 'The settings there are partly taken from another place, with a YAML merge key (<<).',
  },
  ja: {
    anchor: 'この値には YAML のアンカー（&名前）が付いていて別の場所でも使われているため、そちらも変わってしまいます。',
    alias: 'この値は別の場所の値を指す YAML のエイリアス（*名前）のため、元の値も変わってしまいます。',
    'merge-key': 'この部分の設定は、YAML のマージキー（<<）で別の場所から取り込まれています。',
  },
  zh: {
    anchor: '这个值带有 YAML 锚点（&名称），别处也在使用它，修改后那里也会跟着变。',
    alias: '这个值是指向别处的 YAML 别名（*名称），修改后原来的值也会跟着变。',
    'merge-key': '这里的部分设置是通过 YAML 合并键（<<）从别处引入的。',
  },
};

export function withYamlSharing(language: Language, refusal: string, cause: SharingCause | undefined): string {
  return cause ? `${refusal}\n${messages[language][cause]}` : refusal;
}
