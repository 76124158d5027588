import { parseCommand } from "../extract/command.ts";
import type { Invocation } from "../extract/paste.ts";
import { type Step, UNKNOWN_NAMESPACE } from "../rules/shell.ts";
import { mayEqual } from "../snapshot/refs.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

const MOST_COMMANDS = 3;

export function invocationOf(run: string): Invocation | undefined {
  return parseCommand({ number: 0, indent: 0, text: run });
}

/** The flags that make one command's output differ from another's. */
const TELLING_FLAGS = ["output", "selector", "field-selector", "all-namespaces", "show-labels", "previous"];

function isSameRequest(ran: Invocation, asked: Invocation): boolean {
  if (ran.tool !== asked.tool || ran.verb !== asked.verb) return false;
  // A journal is long, so its errors alone are another request than its last lines.
  if (asked.tool === "journalctl") return ran.name === asked.name && ran.filtered === asked.filtered;
  if (ran.filtered) return ran.at.text.endsWith(asked.at.text);
  if (asked.tool !== "kubectl" || asked.kind === undefined || asked.verb === "exec")
    return ran.args.join() === asked.args.join();
  return (
    ran.kind === asked.kind &&
    ran.name === asked.name &&
    mayEqual(ran.namespace, asked.namespace) &&
    (asked.container === undefined || ran.container === asked.container) &&
    TELLING_FLAGS.every((flag) => asked.flags[flag] === undefined || asked.flags[flag] === ran.flags[flag])
  );
}

/** Whether the paste holds the output of a command, with or without the command above it. */
function holdsOutputOf(snapshot: Snapshot, run: string): boolean {
  // Only a describe is known without the command above it.
  const asked = snapshot.commands.length > 0 || run.includes("describe") ? invocationOf(run) : undefined;
  if (!asked) return false;
  if (asked.tool === "kubectl" && asked.verb === "describe" && asked.kind && asked.name) {
    // A describe that was cut before its events has lost the part that matters.
    const shown = snapshot.find(asked.kind, asked.name, asked.namespace);
    const isIts = ({ origin, subject }: Snapshot["messages"][number]): boolean =>
      origin === "event" && subject === shown;
    const hasEvents = shown?.noEvents !== undefined || snapshot.messages.some(isIts) || snapshot.history.some(isIts);
    return shown?.forms.includes("describe") === true && hasEvents;
  }
  // An empty log is an answer too.
  return snapshot.blocks.some(
    ({ command, lines }) => command && (lines.length > 0 || command.verb === "logs") && isSameRequest(command, asked),
  );
}

/** The steps still worth taking, in the asker's own client and namespace. */
export function stepsToTake(snapshot: Snapshot, steps: (Step | undefined)[]): Step[] {
  const kubectl = snapshot.commands.filter(({ tool }) => tool === "kubectl");
  const client = kubectl.findLast(({ client }) => client)?.client ?? "kubectl";
  const scoped = kubectl.filter(({ namespace, flags }) => namespace !== undefined || "all-namespaces" in flags);
  // Someone who never names a namespace works in their context's own.
  const staysInContext = kubectl.length > 0 && scoped.length === 0;
  const open = new Map<string, Step>();
  for (const step of steps) {
    if (open.size === MOST_COMMANDS) break;
    if (!step || (!step.changes && holdsOutputOf(snapshot, step.run))) continue;
    const run = (staysInContext ? step.run.replaceAll(` ${UNKNOWN_NAMESPACE}`, "") : step.run).replace(
      /(?<=^|[|;&(] ?)kubectl\b/g,
      client,
    );
    if (!open.has(run)) open.set(run, { ...step, run });
  }
  return [...open.values()].sort((a, b) => Number(a.changes) - Number(b.changes));
}

/** Whether a follow-up message looks like the output of a command that was asked for. */
export function isAnswerTo(snapshot: Snapshot, run: string): boolean {
  const asked = invocationOf(run);
  if (!asked) return false;
  if (snapshot.commands.length > 0) {
    return snapshot.commands.some(
      (ran) => ran.tool === asked.tool && ran.verb === asked.verb && mayEqual(ran.kind, asked.kind),
    );
  }
  if (asked.tool === "kubectl" && (asked.verb === "describe" || asked.verb === "get")) {
    const form = asked.verb === "describe" ? "describe" : undefined;
    const hasEvents = snapshot.first({ origin: "event" }) !== undefined;
    return (
      hasEvents ||
      snapshot.objects.some(({ kind, forms }) => mayEqual(kind, asked.kind) && (!form || forms.includes(form)))
    );
  }
  return snapshot.first({ origin: ["log", "tool"] }) !== undefined;
}
