export function refuse(code, message, hint) {
  return { code, text: `${code}: ${message}${hint ? `\nHint: ${hint}` : ''}` };
}
