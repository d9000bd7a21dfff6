import { expect, test } from 'vitest';
import { homeWithStudio } from '../../support/clients.ts';

const MIXED = [{ name: 'garden' }, { name: 'gift', untrusted: true }];

async function rulingsWith(options) {
  const { home, studio } = await homeWithStudio(options);
  await studio.allowFolder(home.folder('art/listed'));
  const paths = ['art/listed', 'art/other', 'novels/gift', '.'].map((name) => home.folder(name));
  const { json } = await home.run(['folder', ...paths, '--json']);
  return { home, rulings: json.folders.map(({ verdict, onlyFor }) => [verdict, onlyFor]) };
}

test.for([
  [false, 'asks'],
  [true, 'allowed'],
])(
  'beside an untrusted project, an outside folder is open only to the trusted one (full access: %s)',
  async ([fullAccess, unlisted]) => {
    const { home, rulings } = await rulingsWith({ projects: MIXED, fullAccess });
    const trusted = [expect.stringMatching(/^~.novels.garden$/)];
    expect(rulings).toEqual([
      ['allowed', trusted],
      [unlisted, trusted],
      ['allowed', undefined],
      ['never', undefined],
    ]);
    expect((await home.run(['folder', 'art/listed'])).stdout).toMatch(/holds only for work on ~.novels.garden\./);
  },
);

test('with every open project trusted, no verdict is limited', async () => {
  const { rulings } = await rulingsWith({ projects: [{ name: 'garden' }, { name: 'gift' }] });
  expect(rulings).toEqual(['allowed', 'asks', 'allowed', 'never'].map((verdict) => [verdict, undefined]));
});
