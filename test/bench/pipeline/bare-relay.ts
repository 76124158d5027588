// A baseline: the bot's chat SDKs, queue and Redis with nothing in between. No redaction, thread record or lock.
import { randomBytes } from "node:crypto";
import { Queue, Worker } from "bullmq";
import { BUTTON_ACTIONS, type Sink } from "../../../adapters/adapter.ts";
import { collectGarbageSeldom } from "../../../bot/cli/tuning.ts";
import { createChats } from "../../../bot/platforms.ts";
import { readSettings } from "../../../bot/settings/settings.ts";

const settings = readSettings(process.env, "all");
const buttons = BUTTON_ACTIONS.slice(0, 4).map((action) => ({ action, label: action, value: "1" }));
const reply = { parts: JSON.parse(process.env.FIXED_DIAGNOSIS).parts, buttons };
const log = { debug() {}, info() {}, warn: console.error, error: console.error };
const [{ adapter }] = (await createChats(settings, log)).values();

const connection = { url: settings.REDIS_URL };
const queue = new Queue("fixed", { connection, defaultJobOptions: { removeOnComplete: true } });
new Worker("fixed", ({ data }) => adapter.post(data.place, reply, randomBytes(12).toString("hex")), {
  connection,
  concurrency: settings.KUBETRIAGE_CONCURRENCY,
});

await adapter.start({ message: async (message) => void (await queue.add("reply", message)), gap() {} } as Sink);
console.log(JSON.stringify({ msg: "Ready" }));
collectGarbageSeldom();
