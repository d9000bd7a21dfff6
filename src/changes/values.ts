import type { EditValue } from '../model/edit.ts';
import type { Json } from '../model/json.ts';
import { Secret } from '../model/secret.ts';

export function withSecretsRevealed(value: EditValue): Json {
  if (value instanceof Secret) return value.reveal();
  if (value === null || typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map(withSecretsRevealed);
  return Object.fromEntries(
    Object.entries(value).map(([key, item]: [string, EditValue]) => [key, withSecretsRevealed(item)]),
  );
}

export function isSameContent(a: Buffer | undefined, b: Buffer | undefined): boolean {
  return a && b ? a.equals(b) : a === b;
}
