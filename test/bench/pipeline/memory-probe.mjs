// Loaded into each thread of the measured process, which answers each message from its parent with its use of memory.
import { once } from "node:events";
import { isMainThread } from "node:worker_threads";

const channel = new BroadcastChannel("memory");
channel.unref();

function usage() {
  globalThis.gc();
  return process.memoryUsage();
}

if (isMainThread) {
  process.on("message", async () => {
    // Small pastes keep one analysis thread at work.
    channel.postMessage("?");
    const [{ data: analysis }] = await once(channel, "message");
    const { heapUsed, rss } = usage();
    process.send({ heapUsed: heapUsed + analysis.heapUsed, rss });
  });
} else channel.onmessage = () => channel.postMessage(usage());
