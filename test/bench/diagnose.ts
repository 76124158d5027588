// Times the library and the command line, against the build.
import { spawnSync } from "node:child_process";
import { diagnose, InputError } from "../../dist/index.js";
import { AWKWARD, LARGE, LONG_POST, PASTES } from "./inputs.ts";

const SIZES = [100_000, 1_000_000, 5_000_000];

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

function time(job, rounds) {
  return median(
    Array.from({ length: rounds }, () => {
      const start = performance.now();
      job();
      return performance.now() - start;
    }),
  );
}

function warm() {
  for (let round = 0; round < 3; round++) for (const paste of PASTES) diagnose(paste);
  const times = PASTES.map((paste) => time(() => diagnose(paste), 3)).sort((a, b) => a - b);
  const p99 = times[Math.floor(times.length * 0.99)];
  console.log(`${times.length} fixtures: median ${median(times).toFixed(2)} ms, p99 ${p99.toFixed(2)} ms`);
  for (let round = 0; round < 200; round++) diagnose(LONG_POST);
  console.log(`13 KB post: ${time(() => diagnose(LONG_POST), 501).toFixed(2)} ms`);
}

/** The sizes take turns, each with a megabyte of work or more, so that collecting garbage counts for all alike. */
function msPerMegabyte(make) {
  const batches = SIZES.map((size) => Array(Math.ceil(1e6 / size)).fill(make(size)));
  const timeOf = (texts) => (time(() => texts.map((text) => diagnose(text)), 1) * 1e6) / texts.join("").length;
  const rounds = Array.from({ length: 5 }, () => batches.map(timeOf));
  return SIZES.map((_, index) => median(rounds.map((round) => round[index])));
}

function rowOf(make) {
  try {
    const times = msPerMegabyte(make);
    const columns = SIZES.map((size, index) => [`ms/MB at ${size / 1e6} MB`, Math.round(times[index])]);
    return { ...Object.fromEntries(columns), "1 MB against 0.1 MB": Number(((10 * times[1]) / times[0]).toFixed(1)) };
  } catch (error) {
    if (error instanceof InputError) return { refused: error.reason };
    throw error;
  }
}

function large() {
  console.table(
    Object.fromEntries(Object.entries({ ...LARGE, ...AWKWARD }).map(([name, make]) => [name, rowOf(make)])),
  );
}

function cold() {
  const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;
  const run = (input, ...args) => time(() => spawnSync(process.execPath, args, { env, input }), 1);
  // In turn, so that a busy machine slows both alike.
  const pairs = PASTES.filter((_, index) => index % 10 === 0).map((paste) => [
    run(paste, "-e", "0"),
    run(paste, "dist/cli.cjs", "diagnose"),
  ]);
  const [bare, ours] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
  console.log(`cold start: ${ours.toFixed(0)} ms, ${(ours / bare).toFixed(2)} times node -e 0 (${bare.toFixed(0)} ms)`);
}

const PARTS = { warm, large, cold };
for (const part of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) PARTS[part]();
