import fs from 'node:fs';
import path from 'node:path';

/**
 * Loads the fake Studio's scenes and story variables, which all its projects share. Each change is saved in
 * `profileDir`, so that it survives a restart.
 */
export function openDocuments(profileDir) {
  const file = path.join(profileDir, 'stand-in-documents.json');
  const { scenes, variables } = fs.existsSync(file)
    ? JSON.parse(fs.readFileSync(file, 'utf8'))
    : { scenes: [{ id: 'scene-1', name: 'Opening', revision: 1, rows: ['The rain had stopped.'] }], variables: [] };

  function save() {
    fs.writeFileSync(`${file}.tmp`, JSON.stringify({ scenes, variables }));
    fs.renameSync(`${file}.tmp`, file);
  }

  const scene = (nameOrId) => scenes.find(({ id, name }) => id === nameOrId || name === nameOrId);
  return {
    variables,
    scene,
    /** Creates the scene or replaces its rows, and gives its new revision. */
    setScene(name, rows) {
      if (!scene(name)) scenes.push({ id: `scene-${scenes.length + 1}`, name, revision: 0 });
      Object.assign(scene(name), { rows, revision: scene(name).revision + 1 });
      save();
      return scene(name).revision;
    },
    /** Copies `fields` into the story variable `variable`. If `variable` is undefined, creates a new variable. */
    setVariable(variable, fields) {
      if (variable) Object.assign(variable, fields);
      else variables.push({ id: `variable-${variables.length + 1}`, scope: 'saved', ...fields });
      save();
      return { ...(variable ?? variables.at(-1)) };
    },
  };
}
