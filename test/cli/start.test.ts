import { readdirSync, readFileSync, renameSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { deserialize } from "node:v8";
import { Script } from "node:vm";
import { describe, expect, it, onTestFinished } from "vitest";
import { diagnose } from "../../analyzers/index.ts";
import { OUT_OF_MEMORY } from "../support/pastes.ts";
import { useBuiltCli } from "./built-cli.ts";

const { cli, run } = useBuiltCli();

function cache() {
  const folder = join(dirname(cli), "cli");
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith(".cache")),
  );
}

describe("the built command", () => {
  it("diagnoses every fixture as the source does", () => {
    const files = readdirSync("fixtures", { recursive: true })
      .filter((name) => /^(?:cases|rules).*\.txt$/.test(name))
      .map((name) => resolve("fixtures", name));
    const lines = run(["diagnose", "--json", ...files])
      .stdout.trimEnd()
      .split("\n");
    expect(lines).toEqual(files.map((file) => JSON.stringify(diagnose(readFileSync(file, "utf8")))));
  }, 120_000);

  it("has bytecode that this Node takes", () => {
    const { source, cachedData } = deserialize(readFileSync(cache()));
    expect(new Script(source, { cachedData }).cachedDataRejected).toBe(false);
  });

  it("runs the same on a Node that it has no bytecode for", () => {
    const outputs = () =>
      [["diagnose"], ["explain", "oom-killed"], ["explain", "no such cause"]].map((args) => {
        const { status, stdout, stderr } = run(args, { input: OUT_OF_MEMORY });
        return { status, stdout, stderr };
      });
    const compiled = outputs();
    const file = cache();
    renameSync(file, `${file}.away`);
    onTestFinished(() => renameSync(`${file}.away`, file));
    expect(outputs()).toEqual(compiled);
    expect(compiled.map(({ status }) => status)).toEqual([0, 0, 2]);
  });
});
