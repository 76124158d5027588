import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { useBuild } from "../support/build.ts";

/** Builds the command for one test file, and runs it in a folder of its own with an empty environment. */
export function useBuiltCli() {
  const cli = useBuild();
  const cwd = mkdtempSync(join(tmpdir(), "kubetriage-"));
  afterAll(() => rmSync(cwd, { recursive: true, force: true }));

  const spawn = (program, args, { input = "", env = {} } = {}) =>
    spawnSync(program, args, {
      cwd,
      input,
      env: { PATH: process.env.PATH, ...env },
      encoding: "utf8",
      maxBuffer: 2 ** 26,
    });
  return {
    cli,
    run: (args, options) => spawn(process.execPath, [cli, ...args], options),
    /** `line` is for the shell, with `kubetriage` standing for the command. */
    runOnTerminal(line, env) {
      const command = line.replace("kubetriage", `"${process.execPath}" "${cli}"`);
      const args =
        process.platform === "linux" ? ["-qec", command, "/dev/null"] : ["-q", "/dev/null", "sh", "-c", command];
      return spawn("script", args, { env: { TERM: "xterm-256color", ...env } }).stdout;
    },
    write(name, content) {
      writeFileSync(join(cwd, name), content);
      return name;
    },
  };
}

export const hasTerminal = spawnSync("sh", ["-c", "command -v script"]).status === 0;
