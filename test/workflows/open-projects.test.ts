import { describe, expect, test } from 'vitest';
import { diagnose } from '../../src/workflows/diagnose.ts';
import { contextIn } from '../support/changes.ts';
import { EVERY_SETUP, shareStudio } from '../support/every-setup.ts';

const prepare = shareStudio();

/** The client configurations that involve the working folder: a config file is inside it, or mentions its path. */
const IN_A_PROJECT = EVERY_SETUP.filter(({ scenario: { files, cwd = 'work' } }) =>
  JSON.stringify(files).includes(cwd.split('/')[0]),
);

// Skipped on Windows: the expected results were recorded on Linux, and Windows differs in its path separators and its
// case-insensitive environment variables.
describe.skipIf(process.platform === 'win32')(
  'a project that Studio has open is judged from Downloads as from inside',
  () => {
    test.each(IN_A_PROJECT)('$client: $title', async ({ client, works, scenario }) => {
      const { home, studio, place } = prepare(scenario);
      await studio.setProjects([{ name: 'garden', path: place.cwd }]);
      const base = contextIn(home);
      const look = (cwd, seen?) =>
        diagnose(
          { ...base, host: { ...base.host, cwd, env: { ...home.env, ...place.env } } },
          { clients: [client], studio: seen },
        );
      // The `client.local-scope` failure (Studio is set up only for other folders) is left out of the comparison,
      // because it is meant to depend on the working folder.
      const failures = ({ findings }) =>
        findings
          .filter(({ id, status }) => status === 'fail' && id !== 'client.local-scope')
          .map(({ id, file }) => `${id} ${file}`);

      const inside = await look(place.cwd);
      const downloads = home.folder('Downloads');
      const open = await look(downloads, inside.studio);
      const closed = await look(downloads, { ...inside.studio, link: { ...inside.studio.link, openProjects: [] } });
      expect(open.findings.filter(({ id }) => id === 'check.crashed')).toEqual([]);
      expect(failures(open)).toEqual(expect.arrayContaining(failures(inside)));
      const gained = failures(open).filter((each) => !failures(closed).includes(each));
      expect(works ? [] : failures(inside)).toEqual(expect.arrayContaining(gained));
      expect(new Set(failures(open)).size).toBe(failures(open).length);
    });
  },
);
