import type { Rule, Sighting } from "../rules/rule.ts";
import { isSame } from "../snapshot/refs.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

/** A rule that holds for one subject. */
export interface Candidate {
  rule: Rule;
  sighting: Sighting;
}

/** Linking compares every candidate with every other, and more of one cause add nothing. */
const MOST_PER_RULE = 30;
export const SURENESS = { low: 0, medium: 1, high: 2 };

/** One candidate for each subject: the surest, and of those the first. */
function candidatesOf(rule: Rule, sightings: Iterable<Sighting> = []): Candidate[] {
  const found: Candidate[] = [];
  for (const sighting of sightings) {
    const twin = found.find((other) => isSame(other.sighting.subject, sighting.subject));
    if (twin && SURENESS[sighting.confidence] > SURENESS[twin.sighting.confidence]) twin.sighting = sighting;
    if (!twin && found.push({ rule, sighting }) === MOST_PER_RULE) break;
  }
  return found;
}

/** Runs one rule's code. If it throws, only its own finding is lost. */
export function guarded<T>(rule: Rule, failed: Set<string>, run: () => T): T | undefined {
  try {
    return run();
  } catch {
    failed.add(rule.id);
    return undefined;
  }
}

export function findCandidates(rules: Rule[], snapshot: Snapshot, failed: Set<string>): Candidate[] {
  const by = (finder: "find" | "hints"): Candidate[] => {
    const candidates: Candidate[] = [];
    for (const rule of rules) {
      guarded(rule, failed, () => candidates.push(...candidatesOf(rule, rule[finder]?.(snapshot))));
    }
    return candidates;
  };
  const found = by("find");
  if (found.some(({ rule, sighting }) => rule.kind === "cause" && sighting.confidence !== "low")) return found;
  const hinted = by("hints");
  return [...found.filter(({ rule }) => !hinted.some((hint) => hint.rule === rule)), ...hinted];
}
