import { expect, test } from 'vitest';
import { DESCRIBE, SITE_MARK } from '../../src/toolkit/typescript/handle';
import { useGpu } from '../../src/toolkit/typescript/runtime';

test("of a thousand edits of a 'use gpu' function, only the latest are kept", () => {
  const siteOf = (edit) => useGpu(SITE_MARK + JSON.stringify({ text: `() { return ${edit}; }` }), [DESCRIBE], {}).site;
  const sites = Array.from({ length: 1000 }, (_, edit) => siteOf(edit));
  expect(sites.findLastIndex((site, edit) => siteOf(edit) !== site)).toBe(1000 - 128 - 1);
});
