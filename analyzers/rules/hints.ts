import { isQuotedError } from "../errors/complaint.ts";
import { reported } from "../snapshot/hearsay.ts";
import type { Message } from "../snapshot/message.ts";
import type { Ref } from "../snapshot/objects.ts";
import { once } from "../snapshot/once.ts";
import type { Query } from "../snapshot/query.ts";
import { CLUSTER } from "../snapshot/refs.ts";
import { nodeRefOf, podOf } from "../snapshot/relations.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Sighting } from "./rule.ts";

type Hint = Sighting & { message: Message; error: Message; text: string };
type HintsOf = <Facts extends object>(queries: Query[], facts?: Facts) => (snapshot: Snapshot) => (Hint & Facts)[];

/** A warning in a log is everyday noise, unless the asker complains and there is no graver line. */
const warningsTell = once(
  (snapshot) =>
    snapshot.asker.complaint !== undefined &&
    snapshot.where({ troubled: true, origin: ["log", "tool"] }).every(({ level }) => level === "warning"),
);

function isTelling(snapshot: Snapshot, { troubled, level, origin, text }: Message): boolean {
  // The event for a probe's kill is a Normal one.
  if (origin === "event") return troubled || text.includes("failed");
  // kubeadm goes on after a check's warning, unless the check was one that it was told to ignore.
  if (/^\W*\[WARNING /.test(text))
    return /^\W*\[WARNING (?:CRI|Swap|NumCPU|Mem)\]/.test(text) && snapshot.asker.complaint !== undefined;
  if (!troubled || level === "info") return false;
  if (origin === "prose") return isQuotedError(text);
  return level !== "warning" || origin === "status" || warningsTell(snapshot);
}

function about(subjectOf: (snapshot: Snapshot, message: Message) => Ref): HintsOf {
  return <Facts extends object>(queries: Query[], facts?: Facts) =>
    (snapshot: Snapshot) =>
      snapshot
        .where(...queries)
        .filter((message) => isTelling(snapshot, message))
        .reverse()
        .map((message) => ({
          subject: subjectOf(snapshot, message),
          confidence: "medium",
          evidence: [message],
          message,
          error: message,
          text: message.text,
          ...(facts as Facts),
        }));
}

/** Makes a rule's `hints` from loose queries, by what the finding is about. The newest error comes first. */
export const hinted = {
  onNode: about(nodeRefOf),
  inPod: about(podOf),
  inCluster: about((_, { subject }) => subject ?? CLUSTER),
};

const WONDERS =
  /\b(?:maybe|perhaps|whether|guess|suspect|could it|is it|not because)\b|是不是|会不会|怀疑|可能是|不是因为/i;

/** Makes a rule's `hints` from what the asker tells, with no output to show it. They must say all of these things. */
export function told<Facts extends object>(
  subject: Ref,
  words: RegExp[],
  facts?: Facts,
): (snapshot: Snapshot) => (Sighting & Facts)[] {
  return (snapshot) => {
    const evidence = words.map((pattern) => reported(snapshot, pattern));
    const isSaid = evidence.every((said) => said && !WONDERS.test(said.at.text));
    return isSaid ? [{ subject, confidence: "medium", evidence, ...(facts as Facts) }] : [];
  };
}
