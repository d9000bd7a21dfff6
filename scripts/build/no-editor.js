// A stub that replaces @inquirer/external-editor in the bundle. That library's text encoding tables would take up a
// quarter of the bundle.
export function editAsync() {
  throw new Error("inquirer's editor prompt is left out of the bundle: see scripts/build/no-editor.js.");
}
