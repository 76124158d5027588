import type { Links, Reach } from "../rules/rule.ts";
import type { Ref } from "../snapshot/objects.ts";
import { mayEqual } from "../snapshot/refs.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Candidate } from "./candidate.ts";
import { type Tie, tieBetween } from "./related.ts";

/** Kept, since every candidate is compared with every other. */
const LINEAGES = new Map<string, string[]>();

/** An id and those that it extends, nearest first: `image.not-found`, `image`, `*`. */
function lineageOf(id: string): string[] {
  let lineage = LINEAGES.get(id);
  if (!lineage) {
    lineage = [id, ...(id.includes(".") ? lineageOf(id.slice(0, id.lastIndexOf("."))) : ["*"])];
    LINEAGES.set(id, lineage);
  }
  return lineage;
}

/** The entry for an id, or else for the nearest id that it extends. */
function reachFor(links: Links | undefined, id: string): Reach | undefined {
  if (!links) return undefined;
  for (const key of lineageOf(id)) if (Object.hasOwn(links, key)) return links[key];
  return undefined;
}

function subjectsOf({ sighting }: Candidate): Ref[] {
  return [sighting.subject, ...(sighting.affects ?? [])];
}

/** Whether one finding explains another, and how surely. */
export function linkBetween(snapshot: Snapshot, cause: Candidate, effect: Candidate): Tie {
  if (cause.rule === effect.rule || cause.sighting.confidence === "low") return undefined;
  const reaches = [
    reachFor(cause.sighting.explains, effect.rule.id),
    reachFor(cause.rule.explains, effect.rule.id),
    reachFor(effect.sighting.explainedBy, cause.rule.id),
    reachFor(effect.rule.explainedBy, cause.rule.id),
  ];
  if (!reaches.some(Boolean)) return undefined;

  const ties = subjectsOf(cause).flatMap((a) => subjectsOf(effect).map((b) => tieBetween(snapshot, a, b)));
  if (ties.includes("sure")) return "sure";
  const neighbours =
    reaches.includes("namespace") && mayEqual(cause.sighting.subject.namespace, effect.sighting.subject.namespace);
  return ties.includes("maybe") || neighbours || reaches.includes("anywhere") ? "maybe" : undefined;
}
