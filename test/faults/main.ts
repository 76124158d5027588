import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { faultRun } from "./fault-run.ts";
import { FAULTS } from "./faults.ts";

const ROUNDS = 8;
const { seed } = parseArgs({ options: { seed: { type: "string", default: "1" } } }).values;
console.log(`Seed ${seed}. Redis away for 30 s, and ${ROUNDS} times each: ${Object.keys(FAULTS).join("; ")}.`);

const { messages, posts, logs, ...mishaps } = await faultRun({
  cli: resolve("dist/cli.cjs"),
  seed,
  messages: 2000,
  durationMs: 180_000,
  rounds: ROUNDS,
  redisAwayMs: 30_000,
  workers: 3,
});

const logFile = `.kubetriage/faults-${seed}.log`;
mkdirSync(".kubetriage", { recursive: true });
writeFileSync(logFile, logs.join("\n"));
console.log(`${messages} messages, ${posts} replies and cards. The processes' logs are in ${logFile}.`);
for (const [kind, names] of Object.entries(mishaps)) console.log([`${kind}: ${names.length}`, ...names].join("\n  "));
process.exitCode = Object.values(mishaps).flat().length > 0 ? 1 : 0;
