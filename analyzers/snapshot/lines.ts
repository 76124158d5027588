import { type Line, linesIn } from "../extract/paste.ts";
import { Sketch } from "../search/sketch.ts";
import type { Located } from "./objects.ts";
import { once } from "./once.ts";
import type { Snapshot } from "./snapshot.ts";

/** Settings and test output stand in short pastes; a longer one is a log. */
const MOST_LINES = 600;
const LONGEST_LINE = 2000;

export interface Found extends Located {
  match: RegExpExecArray;
}

const linesOf = once((snapshot) =>
  linesIn(snapshot.blocks, { withCommands: true })
    .slice(0, MOST_LINES)
    .filter(({ text }) => text.length < LONGEST_LINE),
);

const sketchOf = once((snapshot) => new Sketch(...linesOf(snapshot).map(({ text }) => text)));

function linesToTry(snapshot: Snapshot, pattern: RegExp): Line[] {
  return sketchOf(snapshot).mayMatch(pattern) ? linesOf(snapshot) : [];
}

/** The last command or line of output that matches, or else a sentence. For settings, which no reader models. */
export function lineWith(snapshot: Snapshot, pattern: RegExp): Found | undefined {
  const at =
    linesToTry(snapshot, pattern).findLast(({ text }) => pattern.test(text)) ?? snapshot.asker.says(pattern)?.at;
  const match = at && pattern.exec(at.text);
  return at && match ? { at, match } : undefined;
}

/** Every line of output that matches, for tables of other tools than kubectl. */
export function linesWith(snapshot: Snapshot, pattern: RegExp): Located[] {
  return linesToTry(snapshot, pattern)
    .filter(({ text }) => pattern.test(text))
    .map((at) => ({ at }));
}
