import { describe, test } from 'vitest';
import { premiumArguments, premiumShape, shapeOf, whereId } from '#core/writes/testing/examples.ts';
import { CONFORMANCE_CHECKS, createConnector } from './index.ts';
import { DATABASES, PASSWORD, POLICIES } from './testing/databases.ts';
import { startService } from './testing/service.ts';

function conforms(forms, createSubject) {
  for (const { name, form, run } of CONFORMANCE_CHECKS) {
    if (!form || forms.includes(form)) test(name, async () => run(await createSubject(name)));
  }
}

for (const { name, available, open } of DATABASES) {
  describe.skipIf(!available)(name, () => {
    conforms(['A', 'B'], async (check) => {
      const database = await open(check.endsWith('expiry') ? { timeout_ms: 2000 } : {});
      await database.exec(POLICIES);
      return {
        ...database,
        shape: premiumShape,
        parameters: premiumArguments,
        check: { check_type: 'state_readback', query: { table: 'policies', where: whereId(1041) } },
        snapshot: () => database.rows('policies'),
        disturb: () => database.exec("UPDATE policies SET holder = 'T. Lindqvist' WHERE id = 1042"),
        secrets: [PASSWORD],
      };
    });
  });
}

describe('HTTP', () => {
  conforms(['E'], async () => {
    const [service, stopped] = [await startService(), await startService()];
    stopped.stop();
    const connect = ({ origin }) =>
      createConnector(
        { kind: 'http', name: 'policy-db', base_url: origin, headers_env: { authorization: 'TOKEN' } },
        { TOKEN: 'Bearer t0ken' },
      );
    return {
      connector: connect(service),
      unreachable: connect(stopped),
      shape: shapeOf([
        { method: 'POST', path: '/letters/7', landed_path: '/letters/7', body: { to: 'Imani' } },
      ]),
      parameters: {},
      check: { check_type: 'endpoint_health', query: { path: '/letters/7' } },
      snapshot: async () => [...service.created],
      secrets: ['t0ken'],
    };
  });
});
