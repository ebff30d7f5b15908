import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readAssignment } from '../../src/assignment';
import { lessonProject } from '../../src/assignment/lesson';
import { lessons } from '../../src/lessons/catalogue';
import { samples } from '../../src/samples/catalogue';

const sampleIds = samples.map(({ id }) => id);

test('every folder is in the course, under a name that no sample has', () => {
  const folders = readdirSync('src/lessons').filter((name) => name !== 'catalogue.ts');
  expect(lessons.map(({ id }) => id).sort()).toEqual(folders.sort());
  expect(folders.filter((name) => sampleIds.includes(name))).toEqual([]);
});

test.each(lessons)(
  '$id has its title, hints and solution, and its pictures and links lead somewhere',
  async (lesson) => {
    const { files } = await lessonProject(lesson);
    const { id, hints, editable } = readAssignment(files);
    const readme = files['README.md'];
    expect(id).toBe(`lesson:${lesson.id}`);
    expect(readme.split('\n')[0]).toBe(`# ${lesson.title}`);
    expect(hints.length).toBeGreaterThan(1);
    for (const name of editable) {
      expect(readme).toContain(`\`${name}\``);
      expect(files).toHaveProperty([name.replace('.', '.solution.')]);
    }
    const targets = [...Object.keys(files), ...sampleIds.map((sample) => `#sample=${sample}`)];
    for (const [, target] of readme.matchAll(/]\(([^)]+)\)/g)) expect(targets).toContain(target);
  },
);
