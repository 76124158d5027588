import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import type { Platform } from "../../../adapters/adapter.ts";
import { startDiscord } from "../../stand-ins/discord/index.ts";
import { startSlack } from "../../stand-ins/slack/index.ts";
import type { SayOptions } from "../../stand-ins/stand-in.ts";
import { startRedis } from "../../support/redis-server.ts";
import { launch } from "../../support/serve-process.ts";
import { FIXED_DIAGNOSIS, PASTES } from "./pastes.ts";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const PROBE = ["--expose-gc", "--import", import.meta.resolve("./memory-probe.mjs")];
const BASELINES = path("../../../.kubetriage/baselines");
const PROGRAMS = {
  bot: [path("../../../dist/cli.cjs"), "serve"],
  "fixed-verdict": [`${BASELINES}/fixed-verdict.js`],
  "bare-relay": [`${BASELINES}/bare-relay.js`],
};
const IN_FLIGHT = 100;
const LONGEST_WAIT_MS = 60_000;

/** As the bot is built, so that neither side pays for a loader. */
export async function buildBaselines(): Promise<void> {
  const input = { "fixed-verdict": path("fixed-verdict.ts"), "bare-relay": path("bare-relay.ts") };
  await build({ build: { outDir: BASELINES, rolldownOptions: { input } } });
}

/** A stand-in in this process, and a fresh Redis and the measured program each in its own. */
export async function openRig(platform: Platform, program: keyof typeof PROGRAMS, settings = {}) {
  const redis = await startRedis({ appendfsync: "always" });
  const chat = await (platform === "slack" ? startSlack : startDiscord)({ extraChannels: 20 });
  const env = { ...chat.env, REDIS_URL: redis.url, FIXED_DIAGNOSIS: JSON.stringify(FIXED_DIAGNOSIS), ...settings };
  const serving = launch([...PROBE, ...PROGRAMS[program]], env, (line) => {
    if (!line.includes('"info"') && !line.includes('"Ready"')) console.error(line);
  });
  await serving.ready;

  const waiting = new Map<string, () => void>();
  chat.onPost(({ thread }) => waiting.get(thread)?.());
  let asked = 0;

  /** A new person pastes. Resolves with the milliseconds until the reply. */
  async function ask(text = PASTES[asked % PASTES.length], options?: SayOptions): Promise<number> {
    const channel = chat.extraChannels[asked++ % chat.extraChannels.length];
    const start = performance.now();
    const { thread } = await chat.say(text, { by: `${asked}`, channel, ...options });
    let timer: NodeJS.Timeout;
    await new Promise<void>((resolve, reject) => {
      waiting.set(thread, resolve);
      timer = setTimeout(() => reject(new Error(`No reply to: ${text.slice(0, 200)}`)), LONGEST_WAIT_MS);
    });
    clearTimeout(timer);
    waiting.delete(thread);
    return performance.now() - start;
  }

  return {
    chat,
    ask,
    /** As fast as it will answer. Returns replies a second. */
    async flood(count: number): Promise<number> {
      const [start, last] = [performance.now(), asked + count];
      const keepAsking = async () => {
        while (asked < last) await ask();
      };
      await Promise.all(Array.from({ length: IN_FLIGHT }, keepAsking));
      return count / ((performance.now() - start) / 1000);
    },
    /** At a steady rate, whether or not it keeps up. Returns each reply's milliseconds. */
    async trickle(perSecond: number, seconds: number): Promise<number[]> {
      const start = performance.now();
      const replies: Promise<number>[] = [];
      while (replies.length < perSecond * seconds) {
        await sleep(Math.max(0, start + (1000 * replies.length) / perSecond - performance.now()));
        replies.push(ask());
      }
      return Promise.all(replies);
    },
    /** Of the main and the analysis thread, after a full collection in each. */
    async memory(): Promise<{ heapUsed: number; rss: number }> {
      serving.child.send("?");
      return (await once(serving.child, "message"))[0];
    },
    async close() {
      await serving.stop("SIGKILL");
      await Promise.all([chat.close(), redis.close()]);
    },
  };
}
