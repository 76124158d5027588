import { readdirSync, readFileSync } from "node:fs";
import type { Plugin } from "vite";
import { parsePack } from "../../analyzers/packs/parse.ts";

/** A rule's id is its path. The rules themselves can only be loaded by Vite. */
function builtInIds(): string[] {
  return readdirSync(new URL("../../analyzers/rules", import.meta.url), { recursive: true, encoding: "utf8" })
    .filter((path) => /^[^\\/]+[\\/][^\\/]+\.ts$/.test(path))
    .map((path) => path.slice(0, -".ts".length).replace(/[\\/]/, "."));
}

/** Checks `x.yaml?pack` and makes it JSON. `?pack=bare` blanks the examples. */
export const compilePacks: Plugin = {
  name: "compile-packs",
  load(id) {
    const [, file, bare] = /^(.+\.yaml)\?pack(=bare)?$/.exec(id) ?? [];
    if (!file) return undefined;
    const pack = parsePack(readFileSync(file, "utf8"), file, builtInIds);
    const json = JSON.stringify(pack, (key, value) => (bare && /^(?:example|nearMiss)$/.test(key) ? "" : value));
    return `export default JSON.parse(${JSON.stringify(json)});`;
  },
};
