// From a message to its reply, through Redis and the stand-ins: npm run bench:pipeline [-- speed|file|memory]
// It runs with --no-memory-reducer, or tidying the stand-ins' heap would count as slow replies.
import type { Platform } from "../../adapters/adapter.ts";
import { MAX_BYTES } from "../../dist/index.js";
import type { SlackStandIn } from "../stand-ins/slack/index.ts";
import { LOGS, OUT_OF_MEMORY } from "../support/pastes.ts";
import { PASTES } from "./pipeline/pastes.ts";
import { buildBaselines, openRig } from "./pipeline/rig.ts";

const PLATFORMS: Platform[] = ["slack", "discord"];
const WARM_UP = 2000;
const ROUNDS = 7;
const TRICKLE_SECONDS = 60;

function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

/** The programs take turns, so that a change in the machine's load falls on all. */
async function speed(platform: Platform): Promise<void> {
  const sides = [];
  for (const program of ["bot", "fixed-verdict", "bare-relay"] as const) {
    const rig = await openRig(platform, program);
    await rig.flood(WARM_UP);
    sides.push({ program, rig, rates: [], times: [] });
  }
  for (let round = 0; round < ROUNDS; round++) for (const side of sides) side.rates.push(await side.rig.flood(1500));
  // A few stalls of the disk or of this process make a p99. Short turns in a changing order share them out.
  for (let second = 0; second < TRICKLE_SECONDS; second++) {
    const order = sides.map((side) => ({ side, place: Math.random() })).sort((a, b) => a.place - b.place);
    for (const { side } of order) side.times.push(...(await side.rig.trickle(50, 1)));
  }
  for (const { rig } of sides) await rig.close();

  const report = (what: string, figureOf: (side) => number, target = "") => {
    const [bot, ...baselines] = sides;
    const ratios = baselines.map(
      (side) => `${(figureOf(bot) / figureOf(side)).toFixed(2)}x ${side.program} (${figureOf(side).toFixed(1)})`,
    );
    console.log(`${platform}: ${what}: ${figureOf(bot).toFixed(1)}, ${ratios.join(", ")} ${target}`);
  };
  report("replies a second", ({ rates }) => percentile(rates, 0.5), "(target: 0.5x or more)");
  report("median ms at 50 a second", ({ times }) => percentile(times, 0.5));
  report("p99 ms at 50 a second", ({ times }) => percentile(times, 0.99), "(target: 2x or less)");
}

async function file(): Promise<void> {
  const rig = await openRig("slack", "bot");
  await rig.trickle(50, 2);
  const filled = (filler: string) => OUT_OF_MEMORY + filler.repeat((MAX_BYTES - 20_000) / filler.length);
  const files = [`${LOGS.split("\n")[0]}\n`, OUT_OF_MEMORY, "one huge line "].map((filler) => [
    { name: "all.txt", content: filled(filler) },
  ]);
  const [small, ...large] = await Promise.all([rig.trickle(50, 15), ...files.map((files) => rig.ask("", { files }))]);
  const slowest = Math.max(...(rig.chat as SlackStandIn).ackLatencies());
  await rig.close();
  console.log(`slack: three 5 MB files at once, answered after ${large.map(Math.round).join(", ")} ms`);
  console.log(`slack: meanwhile, at 50 a second, slowest reply ${Math.max(...small).toFixed(0)} ms`);
  console.log(`slack: meanwhile, slowest acknowledgement ${slowest.toFixed(0)} ms (target: under 3000)`);
}

async function memory(platform: Platform): Promise<void> {
  // Threads expire meanwhile, or Redis would need several hundred megabytes.
  const rig = await openRig(platform, "bot", { KUBETRIAGE_RETENTION: "1m" });
  await rig.flood(5000);
  const before = await rig.memory();
  await rig.flood(45_000);
  const after = await rig.memory();
  await rig.close();
  for (const figure of ["heapUsed", "rss"] as const) {
    const [from, to] = [before[figure] / 2 ** 20, after[figure] / 2 ** 20];
    const growth = `${from.toFixed(1)} -> ${to.toFixed(1)} MB, ${(100 * (to / from - 1)).toFixed(1)}%`;
    console.log(`${platform}: ${figure} from message 5,000 to 50,000: ${growth} (target: under 10%)`);
  }
}

const chosen = process.argv.slice(2);
const isChosen = (part: string) => chosen.length === 0 || chosen.includes(part);
console.log(`${PASTES.length} pastes, Node ${process.version}, role all, Redis with appendfsync always`);
if (isChosen("speed")) {
  await buildBaselines();
  for (const platform of PLATFORMS) await speed(platform);
}
if (isChosen("file")) await file();
if (isChosen("memory")) for (const platform of PLATFORMS) await memory(platform);
