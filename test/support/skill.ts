import path from 'node:path';
import { installStudio } from './studio.ts';

/** The files of a fake agent skill (instructions for an AI agent), laid out like the skill that Studio ships. */
export const SKILL = {
  'SKILL.md': '---\nname: narraleaf-make-game\ndescription: Made up for a test.\n---\n物語をゲームにする\n',
  'references/story.md': 'Scenes\r\n',
  'assets/brief.md': 'A brief\n',
};

/** Writes the fake agent skill into `folder`/narraleaf-make-game, and returns that path. */
export function writeSkill(home, folder, files = SKILL) {
  const skill = home.at(folder, 'narraleaf-make-game');
  for (const [name, text] of Object.entries(files)) home.write(path.join(skill, name), text);
  return skill;
}

/** Installs a fake Studio that ships the fake agent skill. Returns the path of Studio's executable. */
export function installStudioWithSkill(home, options) {
  const executable = installStudio(home, options);
  const resources = process.platform === 'darwin' ? '../../Resources' : '../resources';
  writeSkill(home, path.join(executable, resources, 'resources/agent/skills'));
  return executable;
}

/** Reads an installed copy of the test skill, for comparing with `SKILL`. */
export function readSkill(home, folder) {
  return Object.fromEntries(
    Object.keys(SKILL).map((name) => [name, home.read(`${folder}/narraleaf-make-game/${name}`)]),
  );
}
