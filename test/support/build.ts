import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { createBuilder } from "vite";
import { afterAll, beforeAll } from "vitest";

/** Builds the command for one test file, and returns its path. */
export function useBuild(): string {
  // Inside the project, so that the build finds node_modules.
  const outDir = resolve(`.kubetriage/build-${randomUUID()}`);
  beforeAll(async () => (await createBuilder({ build: { outDir } })).buildApp());
  afterAll(() => rmSync(outDir, { recursive: true }));
  return join(outDir, "cli.cjs");
}
