import { type Needs, needsOf } from "./needs.ts";
import { hashesOf } from "./runs.ts";

/**
 * A pattern's needs as a flat list of steps. A step is three numbers: the hash of a run of letters, where to go on if
 * the text has it, and where if not. The last number says where to start. They are kept as the characters of a string,
 * which is compact and quick to load.
 */
export type Check = string;

/** Where a check ends. No step starts at these places. */
export const MAY_MATCH = 1;
export const CANNOT_MATCH = 2;

/** Adds the steps for some needs, each leading to one added before it. Returns where they start. */
function layOut(needs: Needs, ifMet: number, ifNot: number, steps: number[]): number {
  let otherwise = ifNot;
  for (const all of needs) {
    let next = ifMet;
    for (const need of all) {
      if (typeof need !== "string") next = layOut(need, next, otherwise, steps);
      else for (const hash of hashesOf(need)) next = steps.push(hash, next, otherwise) - 3;
    }
    otherwise = next;
  }
  return otherwise;
}

/** By source, since a pattern that is written inside a function is a new object on each call. */
const CHECKS = new Map<string, Check>();
/** Far more than the code has. A rule that builds a pattern from a pasted name must not fill the memory. */
const MOST_CHECKS = 5000;

export function checkFor(source: string): Check {
  let check = CHECKS.get(source);
  if (check === undefined) {
    const steps: number[] = [];
    const start = layOut(needsOf(source), MAY_MATCH, CANNOT_MATCH, steps);
    check = String.fromCharCode(...steps, start);
    if (CHECKS.size >= MOST_CHECKS) CHECKS.clear();
    CHECKS.set(source, check);
  }
  return check;
}

/** Takes checks that the build has worked out (scripts/build/prepare-patterns.ts). */
export function addChecks(checks: Record<string, Check>): void {
  for (const source in checks) CHECKS.set(source, checks[source] as Check);
}
