/** Where the page gets the text of the sandbox's scripts, which the sandbox cannot request for itself. */

export async function scriptAt(address: string): Promise<string> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`The sandbox's script could not be loaded (HTTP ${response.status}).`);
  return response.text();
}

let load = (name: string) => scriptAt(`sandbox/${name}.js`);

/** `name` is that of a file in `dist/app/sandbox`, without `.js`. */
export const fetchScript = (name: string) => load(name);

/** For a bundle that carries its own copies of the scripts, keyed by their paths. */
export function loadScriptsFrom<Copy>(copies: Record<string, Copy>, read: (copy: Copy) => Promise<string>): void {
  load = (name) => read(copies[Object.keys(copies).find((path) => path.endsWith(`/${name}.js`)) as string]);
}
