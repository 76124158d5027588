import { defineConfig } from "vitest/config";
import { compileCli } from "./scripts/build/compile-cli.ts";
import { compilePacks } from "./scripts/build/compile-packs.ts";
import { preparePatterns } from "./scripts/build/prepare-patterns.ts";

// Bundled, so that `kubetriage diagnose` opens no file under node_modules.
const resolve = { noExternal: ["commander", "@exodus/bytes"] };

export default defineConfig({
  logLevel: "warn",
  plugins: [compilePacks, preparePatterns, compileCli],
  builder: {
    async buildApp({ build, environments: { ssr, cli } }) {
      for (const environment of [ssr, cli]) await build(environment);
    },
  },
  build: { ssr: true, target: "node20" },
  environments: {
    // The library, as ES modules.
    ssr: {
      resolve,
      build: {
        rolldownOptions: {
          input: {
            index: "analyzers/index.ts",
            packs: "analyzers/packs/index.ts",
            "analysis-thread": "bot/analysis/analysis-thread.ts",
          },
        },
      },
    },
    // The command line, as CommonJS: Node 20 cannot start an ES module from bytecode.
    cli: {
      consumer: "server",
      resolve,
      build: {
        emptyOutDir: false,
        rolldownOptions: {
          input: { cli: "bot/cli/launch.ts", "cli/main": "bot/cli/main.ts" },
          preserveEntrySignatures: "allow-extension",
          output: {
            format: "cjs",
            dynamicImportInCjs: false,
            entryFileNames: "[name].cjs",
            chunkFileNames: "cli/[name].cjs",
          },
        },
      },
    },
  },
  test: { include: ["test/**/*.test.ts"], testTimeout: 30_000, hookTimeout: 30_000 },
});
