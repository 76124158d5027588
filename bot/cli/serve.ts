import { createOffloadingAnalyst } from "../analysis/offloading-analyst.ts";
import { startBot } from "../bot.ts";
import { createLog, failureOf } from "../log.ts";
import { chosenPacks } from "../packs/chosen.ts";
import { environment } from "../settings/environment.ts";
import { type Role, readSettings } from "../settings/settings.ts";
import { collectGarbageSeldom } from "./tuning.ts";

/** Less than the 30 seconds that Kubernetes gives a pod. What is cut off then runs again on another worker. */
const GRACE_MS = 25_000;
/** This module is built into dist/cli/, and the thread's entry into dist/. */
const ANALYSIS_THREAD = "../analysis-thread.js";

export async function serve({ role, packs }: { role: Role; packs?: string[] }): Promise<void> {
  const settings = readSettings({ ...environment(), ...(packs && { KUBETRIAGE_PACKS: packs.join(",") }) }, role);
  const log = createLog(settings.LOG_LEVEL);
  // A chat SDK that fails to reconnect must not take the workers down, nor print its request.
  process.on("unhandledRejection", (error) => log.error(failureOf(error), "Unhandled rejection"));
  const signalled = new Promise<string>((resolve) => {
    process.once("SIGTERM", resolve).once("SIGINT", resolve);
  });

  const options = {
    defaultLanguage: settings.KUBETRIAGE_LANGUAGE,
    packs: await chosenPacks(settings.KUBETRIAGE_PACKS),
  };
  const analyst = createOffloadingAnalyst(options, new URL(ANALYSIS_THREAD, import.meta.url));
  const bot = await startBot({ settings, role, log, analyst });
  collectGarbageSeldom();
  log.info({ signal: await signalled }, "Finishing the work in hand");
  setTimeout(() => {
    log.error({}, "Gave up waiting for the work in hand");
    process.exit(1);
  }, GRACE_MS);
  await bot.stop();
  log.info({}, "Stopped");
  process.exit(0);
}
