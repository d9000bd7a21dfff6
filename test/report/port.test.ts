import { expect, test } from 'vitest';
import { createMask } from '../../src/report/mask/index.ts';
import { portResult } from '../../src/report/port.ts';
import { createStyle } from '../../src/report/style.ts';
import { makeHost } from '../support/host.ts';

function draw(survey, language = 'en') {
  const style = createStyle({ colour: false, unicode: true });
  const view = { language, style, cli: (args) => `narraleaf ${args}`, mask: createMask(makeHost('win32').host) };
  return portResult(view, { port: 53_450, studioPort: survey.port ?? 53_450, settings: 'read', ...survey });
}

const dynamic = (start) => ({ reason: 'dynamic-range', range: { start, end: 65_535 } });
const rule = { listenAddress: '*', listenPort: 53_450, connectAddress: '172.20.1.2', connectPort: 3000 };
const SET_ASIDE = 'netsh int ipv4 add excludedportrange tcp startport=53450 numberofports=1 store=persistent';
const RESTORE = 'netsh int ipv4 set dynamicport tcp start=49152 num=16384';

test('a reserved port gets its range, then the way out that needs no administrator, then the other', () => {
  expect(draw({ state: 'reserved', range: { start: 53_410, end: 53_509 }, risk: dynamic(49_152) }).text).toBe(
    `✖ Port 53450 is reserved: Windows keeps 53410-53509 from every program, usually for Hyper-V, WSL or Docker
i This is the port that Studio is set to use
  → To move Studio and your agent apps to a safe port: narraleaf port --set auto

Or keep this port: run these in a terminal opened as administrator. They interrupt the networking of WSL and Docker:
  net stop winnat
  ${SET_ASIDE}
  net start winnat`,
  );
});

test.for([
  [
    { state: 'in-use', listening: true, rule },
    ['netsh interface portproxy delete v4tov4 listenport=53450 listenaddress=*'],
  ],
  [{ state: 'studio', answering: true, risk: dynamic(49_152) }, [SET_ASIDE]],
  [{ state: 'free', port: 47_219, risk: dynamic(1024) }, [RESTORE]],
  [{ state: 'reserved', port: 2000, range: { start: 2000, end: 2099 }, risk: dynamic(1024) }, [RESTORE]],
  [{ state: 'reserved', risk: dynamic(49_152) }, []],
  [{ state: 'in-use', listening: true, pid: 7, risk: dynamic(49_152) }, []],
  [{ state: 'free', risk: { reason: 'fetch-refuses' } }, []],
])("an administrator's command is shown only when it would help: %j", ([survey, commands]) => {
  expect(draw(survey).json.adminCommands).toEqual(commands);
});

test.for(['en', 'ja', 'zh'])('a portproxy rule is named with its target in %s', (language) => {
  expect(draw({ state: 'in-use', listening: true, rule }, language).text).toMatch(/portproxy.*172\.20\.1\.2:3000/);
});

test("a program's name cannot put control codes on the screen", () => {
  const { text, json } = draw({ state: 'in-use', listening: true, pid: 7, name: '\x1b[2Jdemo\n.exe' });
  expect(text).toContain('in use by demo .exe (PID 7)');
  expect(json.name).toBe('demo .exe');
});
