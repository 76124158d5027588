import { type Block, type Line, linesIn, type Paste } from "../extract/paste.ts";
import type { KubeObject, Ref } from "../snapshot/objects.ts";
import { describeReader } from "./describe/describe-reader.ts";
import { manifestReader } from "./manifest/manifest-reader.ts";
import { blankObject } from "./objects/blank.ts";
import { merge } from "./objects/merge.ts";
import { statusMessages } from "./objects/status-messages.ts";
import type { RawMessage, Reading } from "./reading.ts";
import type { Found, Reader, Scan } from "./scan.ts";
import { tableReader } from "./table/table-reader.ts";
import { readProse } from "./text/read-prose.ts";
import { readText } from "./text/read-text.ts";

/** Each line is offered to these in turn. */
const READERS: ((scan: Scan) => Reader)[] = [describeReader, tableReader, manifestReader];

/** A block with a command, and those after it that have none: prose can interrupt a table or a describe. */
function passages(blocks: Block[]): Block[][] {
  const result: Block[][] = [];
  for (const block of blocks) {
    if (block.command || !result.at(-1)?.push(block)) result.push([block]);
  }
  return result;
}

function readForms(blocks: Block[], found: Found): void {
  const scan: Scan = { lines: linesIn(blocks), index: 0, end: 0, command: undefined, found };
  const readers = READERS.map((reader) => reader(scan));
  for (const block of blocks) {
    scan.command = block.command;
    scan.end += block.lines.length;
    while (scan.index < scan.end) {
      const line = scan.lines[scan.index] as Line;
      let taken = 0;
      for (const reader of readers) taken ||= reader.take(line);
      if (taken === 0) found.unread.add(line);
      scan.index += taken || 1;
    }
  }
  for (const reader of readers) reader.close?.();
}

/** The runs of a block's lines that no form took. */
function unreadRuns(block: Block, unread: Set<Line>): Line[][] {
  const runs: Line[][] = [[]];
  for (const line of block.lines) {
    if (unread.has(line)) runs.at(-1)?.push(line);
    else if (runs.at(-1)?.length) runs.push([]);
  }
  return runs.filter((run) => run.length > 0);
}

/** Adds messages from free text. The objects that they name count as seen. */
function addText(messages: RawMessage[], found: Found): void {
  const sightings = new Map<Ref, KubeObject>();
  for (const message of messages) {
    found.messages.push(message);
    const { subject } = message;
    if (!subject?.name) continue;
    let sighting = sightings.get(subject);
    if (!sighting) {
      sighting = blankObject(subject, message.at);
      sightings.set(subject, sighting);
      found.sightings.push(sighting);
    }
    message.subject = sighting;
  }
}

/** Reads every form in a paste into one set of objects and messages. */
export function read(paste: Paste): Reading {
  const found: Found = { sightings: [], messages: [], listings: [], unread: new Set() };
  const versions: Reading["versions"] = {};
  for (const passage of passages(paste.blocks)) readForms(passage, found);
  for (const block of paste.blocks) {
    for (const run of unreadRuns(block, found.unread)) {
      const text = readText(run, block.command);
      addText(text.messages, found);
      Object.assign(versions, text.versions);
    }
  }
  addText(readProse(paste.prose), found);

  const { objects, objectOf } = merge(found.sightings);
  for (const message of found.messages) message.subject &&= objectOf.get(message.subject) ?? message.subject;
  const messages = found.messages.concat(objects.flatMap(statusMessages)).sort((a, b) => a.at.number - b.at.number);
  return { objects, messages, listings: found.listings, versions };
}
