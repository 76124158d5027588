// What packs cost. Build first, then: npx tsx test/bench/packs.ts
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { diagnose } from "../../dist/index.js";
import { readPack } from "../../dist/packs.js";

const RULES = 200;
const ROUNDS = 21;

const PASTES = readdirSync("fixtures/cases", { recursive: true })
  .filter((file) => file.endsWith(".txt"))
  .map((file) => readFileSync(`fixtures/cases/${file}`, "utf8"));

/** Phrases that many pastes hold, so that the pattern behind them has to run. */
const COMMON = ["failed to", "error", "not found", "connection refused", "back-off"];

/** Of 200 rules, 40 match on facts and 160 have a pattern; `common` of those sit behind a common phrase. */
function packOf(common) {
  const causes = Array.from({ length: RULES }, (_, index) => {
    const says = index < common ? COMMON[index % COMMON.length] : `could not reconcile widget ${index}`;
    return {
      id: `bench.rule-${index}`,
      when:
        index < RULES * 0.8
          ? { says, pattern: `(?:widget|gadget) ${index} on (?<host>[\\w.-]+):\\d+` }
          : { object: { name: `widget-${index}`, state: "CrashLoopBackOff" } },
      ...Object.fromEntries(["meaning", "title", "text", "example", "nearMiss"].map((field) => [field, field])),
      commands: [{ run: "kubectl get widgets", why: "Why" }],
    };
  });
  // No signs, so every rule is tried on every paste. JSON is YAML.
  return readPack(JSON.stringify({ version: 1, name: "bench", causes }));
}

/** Runs the jobs in turn, so that a busy machine slows all alike, and prints each one's median against the first's. */
function compare(unit, jobs, count = 1) {
  const times = Object.keys(jobs).map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, job] of Object.values(jobs).entries()) {
      const start = performance.now();
      job();
      times[index].push((performance.now() - start) / count);
    }
  }
  const medians = times.map((all) => all.sort((a, b) => a - b)[ROUNDS >> 1]);
  for (const [index, name] of Object.keys(jobs).entries()) {
    console.log(
      `${name.padEnd(44)} ${medians[index].toFixed(2)} ms ${unit}  x${(medians[index] / medians[0]).toFixed(2)}`,
    );
  }
}

const diagnosing = (packs) => () => {
  for (const paste of PASTES) diagnose(paste, { packs });
};
console.log(`${PASTES.length} pastes, Node ${process.version}, median of ${ROUNDS} rounds`);
compare(
  "a paste",
  {
    "no pack": diagnosing([readPack("{ version: 1, name: kubesphere }")]),
    "the shipped pack": diagnosing([]),
    "and 200 rules": diagnosing([packOf(0)]),
    "and 200 rules, 20 behind a common phrase": diagnosing([packOf(20)]),
    "and 200 rules, 160 behind a common phrase": diagnosing([packOf(160)]),
  },
  PASTES.length,
);

const starting = (args, input) => () => spawnSync(process.execPath, args, { input });
compare("a start", {
  "node -e 0": starting(["-e", "0"]),
  "kubetriage diagnose": starting(["dist/cli.cjs"], PASTES[0]),
  "the same, on a paste that needs a pattern": starting(
    ["dist/cli.cjs"],
    "kubekey error: No SHA256 found for kubeadm.",
  ),
});
