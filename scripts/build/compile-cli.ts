import type { Plugin } from "vite";
import { storeCompiled } from "../../bot/cli/code-cache.ts";

/** Compiles the command line ahead of its start by bot/cli/launch.ts. */
export const compileCli: Plugin = {
  name: "compile-cli",
  applyToEnvironment: ({ name }) => name === "cli",
  writeBundle: ({ dir }) => storeCompiled(`${dir}/cli/main.cjs`),
};
