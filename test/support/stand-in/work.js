import { CHAPTERS, chapterText } from './guide-text.js';
import { refuse } from './refusal.js';
import { screenshot } from './screenshot.js';
import { statusText } from './status.js';

const look =
  (usualSize) =>
  (_, { maxSize = usualSize }) => ({ text: 'Here is the picture.', image: screenshot(maxSize) });

const WORK = {
  agent_status: (studio) => ({ text: statusText(studio) }),
  agent_guide: readGuide,
  story_show: showScene,
  story_apply: applyScene,
  variables_list: ({ documents }) => ({ text: JSON.stringify({ variables: documents.variables }, null, 2) }),
  variable_upsert: upsertVariable,
  character_preview: look(768),
  ui_screenshot: look(1280),
  playtest_screenshot: look(1280),
};

/**
 * Runs a tool and returns `{text, code?, image?, effect?}`. `code` is set if the tool itself fails, as with
 * `not_found`, and `effect` describes what it changed. A tool that is not in WORK only says that it is done.
 */
export function doWork(studio, name, args) {
  return WORK[name]?.(studio, args) ?? { text: `${name} is done.` };
}

function readGuide(_, { chapter }) {
  if (chapter === undefined) return { text: CHAPTERS.join('\n') };
  return CHAPTERS.includes(chapter) ? { text: chapterText(chapter) } : refuse('not_found', `No chapter "${chapter}".`);
}

function showScene({ documents }, args) {
  const scene = documents.scene(args.scene);
  if (!scene) return refuse('not_found', `No scene "${args.scene}".`);
  const header = [
    `# revision ${scene.revision} - pass it to story_apply as baseRevision`,
    '#nlstory 1',
    '#story Story',
    `#scene ${scene.name} ⟦${scene.id}⟧`,
    '#background none',
    '#music none',
  ];
  return { text: [...header, '', ...scene.rows].join('\n') };
}

/** Replaces the scene's whole script with the lines of `source`, except blank lines and those that start with `#`. */
function applyScene({ documents }, { source, baseRevision, dryRun }) {
  const [, name, id] = /^#scene (.+?)(?: ⟦(.+)⟧)?$/m.exec(source) ?? [];
  if (!name) return refuse('invalid_args', 'The source has no `#scene` line.');
  const scene = documents.scene(id ?? name);
  if (!scene) return refuse('not_found', `No scene "${name}".`);
  if (baseRevision !== undefined && baseRevision !== scene.revision) {
    return refuse('stale_revision', `The scene is at revision ${scene.revision}, not ${baseRevision}.`);
  }
  if (dryRun) return { text: 'Dry run: nothing written.' };

  const rows = source.split(/\r?\n/).filter((line) => line.trim() !== '' && !line.startsWith('#'));
  const kept = new Set(rows.map(identityOf));
  const deleted = scene.rows.filter((row) => !kept.has(identityOf(row)));
  const revision = documents.setScene(scene.id, rows);
  const lines = [`Wrote ${rows.length} rows.`, ...deleted.map((row) => `Deleted: ${row}`), `Revision ${revision}.`];
  return {
    text: lines.join('\n'),
    effect: { scene: scene.name, revision, rows: rows.length, deleted: deleted.length },
  };
}

/** A script line that ends in an id such as `⟦a1⟧` is identified by that id, even when its text changes. */
function identityOf(row) {
  return /⟦[^⟧]+⟧$/.exec(row)?.[0] ?? row;
}

function upsertVariable({ documents }, { id, ...fields }) {
  delete fields.project;
  const known = documents.variables.find((each) => (id === undefined ? each.name === fields.name : each.id === id));
  if (!known && id !== undefined) return refuse('not_found', `No variable "${id}".`);
  if (!known && !(fields.name && fields.valueType)) {
    return refuse('invalid_args', 'A new variable needs `name` and `valueType`.');
  }
  const variable = documents.setVariable(known, fields);
  return { text: `${known ? 'Updated' : 'Created'} the variable ${variable.name}.`, effect: { variable } };
}
