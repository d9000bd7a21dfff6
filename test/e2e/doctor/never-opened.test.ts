import { expect, test } from 'vitest';
import { diagnose } from '../../support/clients.ts';
import { makeHome } from '../../support/home.ts';
import { installStudio } from '../../support/studio.ts';

const DOWNLOAD = 'https://github.com/NarraLeaf/NarraLeaf-Studio/releases/latest';

test.for(['en', 'ja', 'zh'])('a Studio that is installed only has to be opened (%s)', async (language) => {
  const home = makeHome();
  installStudio(home);
  const { details, remedy } = (await diagnose(home, ['--lang', language])).finding('studio.not-found');
  expect(details.installed).toBe(true);
  expect(remedy).toMatch(/^(?:Open NarraLeaf Studio,|NarraLeaf Studio を起動|请打开 NarraLeaf Studio)/);
});

// Linux only: on macOS and Windows, `doctor` would find a real system-wide Studio despite the test's empty home folder.
test.skipIf(process.platform !== 'linux').for(['en', 'ja', 'zh'])(
  'without an install, the author is told where to get Studio (%s)',
  async (language) => {
    const { details, remedy } = (await diagnose(makeHome(), ['--lang', language])).finding('studio.not-found');
    expect(details.installed).toBeUndefined();
    expect(remedy).toContain(` ${DOWNLOAD} `);
  },
);
