import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changesBetween, mergeFolder } from '../../src/project/export/folder-sync';

const files = fc.dictionary(fc.constantFrom('a.ts', 'a_page1.ts', 'b.wgsl'), fc.constantFrom('', 'x', 'y', 'z'));

test('a merge keeps every edit of either side', () => {
  fc.assert(
    fc.property(files, files, files, (base, disk, page) => {
      const { files, conflicts } = mergeFolder(base, disk, page);
      for (const { name, to } of changesBetween(base, disk)) if (to !== undefined) expect(files[name]).toBe(to);
      for (const { name, to } of changesBetween(base, page)) {
        const keptAs = conflicts.find((conflict) => conflict.name === name)?.keptAs ?? name;
        if (to !== undefined) expect(files[keptAs]).toBe(to);
      }
      expect(mergeFolder(base, disk, base)).toEqual({ files: { ...disk }, conflicts: [] });
      expect(mergeFolder(base, base, page)).toEqual({ files: { ...page }, conflicts: [] });
    }),
    { numRuns: 1000 },
  );
});

test('a renamed file is written before the old one is deleted', () => {
  expect(changesBetween({ 'a.ts': 'x' }, { 'b.ts': 'x' }).map(({ name }) => name)).toEqual(['b.ts', 'a.ts']);
});
