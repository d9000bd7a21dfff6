// Takes the place of the library behind inquirer's `editor` prompt, whose encoding tables would be a quarter of the bundle.
export function editAsync() {
  throw new Error("inquirer's editor prompt is left out of the bundle: see scripts/build/no-editor.js.");
}
