import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { deserialize, serialize, setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

/** Bytecode is good only for the Node that made it. */
function cacheOf(file: string): string {
  return `${file}.${process.version}-${process.platform}-${process.arch}.cache`;
}

/** For the build: compiles every function of a CommonJS file, and stores the result beside it. */
export function storeCompiled(file: string): void {
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(file, "utf8")}\n})`;
  setFlagsFromString("--no-lazy");
  const script = new Script(source);
  // V8 takes bytecode only under the flags that it was stored with.
  setFlagsFromString("--lazy");
  writeFileSync(cacheOf(file), serialize({ cachedData: script.createCachedData(), source }));
}

/** Runs a CommonJS file from what the build has stored. Any other Node than the build's just requires it. */
export function runCompiled(file: string): void {
  const require = createRequire(file);
  if (!existsSync(cacheOf(file))) return void require(file);

  const { source, cachedData } = deserialize(readFileSync(cacheOf(file)));
  const module = { exports: {}, loaded: true };
  // The commands that load later require this file for what they share with it.
  require.cache[file] = module as NodeJS.Module;
  const run = new Script(source, { filename: file, cachedData }).runInThisContext();
  run(module.exports, require, module, file, dirname(file));
}
