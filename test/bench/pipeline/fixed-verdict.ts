// A baseline: the whole bot, but every paste gets the same diagnosis, so the gap to it is the cost of diagnosing.
import { createAnalyst } from "../../../bot/analysis/analyst.ts";
import { startBot } from "../../../bot/bot.ts";
import { collectGarbageSeldom } from "../../../bot/cli/tuning.ts";
import { createLog } from "../../../bot/log.ts";
import { readSettings } from "../../../bot/settings/settings.ts";

const diagnosis = JSON.parse(process.env.FIXED_DIAGNOSIS);
const analyst = createAnalyst({ defaultLanguage: "en" }, () => diagnosis);
await startBot({ settings: readSettings(process.env, "all"), role: "all", log: createLog("info"), analyst });
collectGarbageSeldom();
