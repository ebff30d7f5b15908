#!/usr/bin/env node
import { Command, CommanderError, Option } from 'commander';
import { version } from '../package.json';
import { isTeachersCopy, studentCopy } from '../src/assignment';
import { makeLink } from '../src/project/sharing';
import { samples } from '../src/samples/catalogue';
import { folderRoutes } from './folder-routes';
import {
  collect,
  connectOption,
  type ProjectOptions,
  projectFrom,
  type RunOptions,
  wholeNumber,
  withProjectOptions,
  withRunOptions,
} from './options';
import { plain, printNotice } from './print';
import { DEFAULT_PORT, serve } from './server';

const program = new Command('kernelpad')
  .description('A GPU compute IDE in the browser. Without a command, serves the app and prints its URL.')
  .version(version)
  .exitOverride()
  .enablePositionalOptions()
  .argument('[folder]', "an experiment's folder: the app shows it, and reruns when a file is saved")
  .option('--port <n>', `the port to serve on (default: ${DEFAULT_PORT}, or any free one)`, wholeNumber(0))
  .action(async (path: string | undefined, { port }: { port?: number }) => {
    const folder = path === undefined ? undefined : await folderRoutes(path);
    // Saved work belongs to the port, so the usual one is tried first. Folders have the next, which keeps no offline copy.
    const { url } = await serve(port ?? DEFAULT_PORT + (folder ? 1 : 0), folder?.routes).catch((error) =>
      port === undefined ? serve(0, folder?.routes) : Promise.reject(error),
    );
    console.log(`Kernelpad is at ${url}${folder?.fragment ?? ''}`);
    if (folder) console.log(`It follows ${plain(folder.root)}, and saves the page's edits there.`);
  });

const runCommand = (name: string, description: string, fixed: Partial<RunOptions> = {}) =>
  withRunOptions(program.command(name).description(description))
    .option('--solution', 'of a lesson or an assignment: run its solution')
    .option('--json', 'print the report as JSON')
    .option('--out <dir>', "save the report and the output's files")
    .action(async (target, options) => {
      // Playwright takes long to load, and only the commands that run need it.
      const { run } = await import('./run');
      process.exitCode = await run(target, { ...options, ...fixed });
    });

runCommand('run', 'run an experiment in a headless browser');
runCommand('check', 'run an experiment, then look for races on the simulator', { checkRaces: true });

withRunOptions(program.command('sweep').description('run an experiment over one or two axes, and print CSV'))
  .requiredOption(
    '--over <name=values>',
    'an axis: n=1,2,5 or n=1..1000, spaced by :+STEP, :xFACTOR, :linCOUNT or :logCOUNT (once for each axis)',
    collect,
  )
  .addOption(connectOption())
  .option('--json', 'print the sweep as JSON')
  .option('--out <dir>', 'save sweep.csv and sweep.json')
  .action(async (target, options) => {
    const { sweep } = await import('./sweep');
    process.exitCode = await sweep(target, options);
  });

program
  .command('grade')
  .description("run a class's submissions against an assignment, and print CSV")
  .argument('<assignment>', "the teacher's copy: a folder or its zip, a project file, or a link")
  .argument('<submissions>', 'a CSV of names and links, or a folder or zip with a file or folder for each student')
  .option('--name-column <heading>', "the CSV's column of names, by heading or number (repeatable)", collect)
  .option('--link-column <heading>', "the CSV's column of links, likewise")
  .option('--fetch', 'download the submissions that are links to hosted files')
  .option('--data <[name=]file>', 'attach a file to the assignment (repeatable)', collect)
  .option('--seed <n>', 'one seed for all, to repeat a result (default: a fresh one for each)', wholeNumber(0))
  .option('--time-limit <seconds>', "for each case, in place of the assignment's", wholeNumber(1))
  .option('--restart', 'forget an interrupted grading, which otherwise resumes')
  .option('--software', 'use SwiftShader, even where there is a GPU')
  .option('--simulator', 'run the kernels on the simulator')
  .addOption(connectOption())
  .option('--json', 'print the rows as JSON')
  .option('--out <dir>', 'save grades.csv and grades.json')
  .action(async (assignment, submissions, options) => {
    const { grade } = await import('./grade');
    process.exitCode = await grade(assignment, submissions, options);
  });

withProjectOptions(program.command('link').description("print an experiment's permalink"))
  .option('--base <url>', 'where the app is served', `http://127.0.0.1:${DEFAULT_PORT}/`)
  .option('--full', 'of an assignment: keep the solution and the private cases, for grading')
  .action(async (target: string, options: ProjectOptions & { base: string; full?: boolean }) => {
    const project = await projectFrom(target, options);
    const forStudents = isTeachersCopy(project.files) && !options.full;
    if (forStudents)
      console.error("This is the students' link. With --full it keeps the solution and the private cases.");
    console.log(new URL(await makeLink(forStudents ? studentCopy(project) : project, {}, samples), options.base).href);
  });

withProjectOptions(program.command('export').description('save an experiment as a zip, and print its path'))
  .addOption(
    new Option('--as <form>', 'plain files, a Vite project, or the final WGSL')
      .choices(['files', 'vite', 'wgsl'])
      .default('files'),
  )
  .option('--out <dir>', 'where the zip goes', '.')
  .action(async (target, options) => {
    const { exportTarget } = await import('./export');
    console.log(await exportTarget(target, options));
  });

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) printNotice((error as Error).message);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
}
