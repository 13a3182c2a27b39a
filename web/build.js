// Bundles the app into the folder given as the argument. Same source, same bytes.
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { build } from "esbuild";

const dist = resolve(process.argv[2]);
process.chdir(import.meta.dirname);

// Worklets and workers run outside the page, so each is a script of its own: /NAME.worker.js.
const apart = (await readdir("src", { recursive: true })).filter((path) => /\.work(let|er)\.ts$/.test(path));

const { outputFiles } = await build({
  entryPoints: [
    { in: "src/main.tsx", out: "app" },
    ...apart.map((path) => ({ in: join("src", path), out: basename(path, ".ts") })),
  ],
  outdir: dist,
  bundle: true,
  minify: true,
  target: ["chrome111", "safari16.4", "firefox115"],
  banner: { js: "/* Built from web/ by `make web`. Includes Preact (MIT licence, (c) Jason Miller). */" },
  write: false,
  logLevel: "warning",
}).catch(() => process.exit(1));

const files = new Map(outputFiles.map((file) => [basename(file.path), file.contents]));
for (const name of await readdir("public")) files.set(name, await readFile(join("public", name)));

// Each file is replaced whole, since `go build` may be embedding the folder.
await mkdir(dist, { recursive: true });
for (const name of await readdir(dist)) if (!files.has(name)) await rm(join(dist, name));
for (const [name, contents] of files) {
  await writeFile(join(dist, `.${name}`), contents);
  await rename(join(dist, `.${name}`), join(dist, name));
}
