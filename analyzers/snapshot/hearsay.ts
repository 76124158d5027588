import { anyOf } from "../extract/patterns.ts";
import type { Message } from "./message.ts";
import type { Located } from "./objects.ts";
import type { Snapshot } from "./snapshot.ts";

const GENERAL = anyOf(
  [
    /\bwhat (?:does|is|are|causes)\b|\bhow (?:\w+ ){0,3}(?:avoid|prevent|set up|configure|detect|make)\b/,
    /best practices?|no longer (?:panic|crash|restart)|^\W*fix(?:es|ed)?\b|in general/,
    /\b(?:would|could|might) (?:be|get) \w+ed if\b|什么意思|是什么(?!问题|原因|情况)|如何避免|怎么避免/,
    /最佳实践/,
  ],
  "i",
);
const OWN = /\b(?:my|our|keeps?|stuck|I (?:get|got|see|am))\b|我|一直/i;

/** A sentence that speaks of a status in general, or of its fix, reports no fault. */
export function isGeneralQuestion({ at }: Located): boolean {
  return GENERAL.test(at.text) && !OWN.test(at.text);
}

/** Where the asker says that this is happening to them. */
export function reported(snapshot: Snapshot, symptom: RegExp): Located | undefined {
  const said = snapshot.asker.says(symptom);
  return said && !isGeneralQuestion(said) ? said : undefined;
}

const FAILS = String.raw`\S{0,12}(?: (?:pods?|agent|container|service|is|are|in))* ?(?:logs?\b|crash|keeps|fails|won't start|exits|dies|的? ?(?:日志|报错|启动失败|起不来|启动不|一直重启|不断重启))`;

/** The line on which a component stopped, by its log's own header, or else by what the asker says the log is of. */
export function fatalLineOf(snapshot: Snapshot, component: RegExp): Message | undefined {
  const errors = snapshot
    .where({ origin: "log", troubled: true })
    .filter(({ level }) => level === "fatal" || level === "error");
  const last = errors.at(-1);
  if (!last) return undefined;
  const own = errors.findLast(({ level, reporter }) => level === "fatal" && component.test(reporter ?? ""));
  if (own || last.reporter || last.subject) return own;
  const told = snapshot.asker.says(new RegExp(`(?:${component.source})${FAILS}`, "i"));
  const stops = last.level === "fatal" || /crash|重启|起不来|启动/i.test(told?.at.text ?? "");
  return told && told.at.number < last.at.number && stops ? last : undefined;
}
