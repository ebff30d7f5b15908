import { runTool } from './tools.mjs';
import { generateTypes } from './types.mjs';

await generateTypes();
runTool('tsc');
runTool('tsc', '-p', 'app/offline');
