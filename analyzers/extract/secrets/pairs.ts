import type { Sketch } from "../../search/sketch.ts";
import { matchesOf } from "../patterns.ts";
import { isSecretValue, NAME_ENDING, sensitivityOf } from "./names.ts";
import { endOf, scalarAt } from "./scalar.ts";
import type { Span } from "./span.ts";

const QUOTE = `\\\\{0,7}["']?`;
const NAME = `[\\w.-]{0,60}?${NAME_ENDING}`;
const LONE_WORD = "[^\\s:]+[ \\t]{0,80}(?:\\n|$)";
const GAP = "\\s{0,200}";

/** Each pattern captures a name, and ends where its value starts. */
const NAME_THEN_VALUE = [
  // An env entry in YAML, JSON or a Go struct.
  `name${QUOTE}:${GAP}${QUOTE}(${NAME})${QUOTE},?(?:\\\\n)?${GAP}${QUOTE}value${QUOTE}:[ \\t]{0,40}(?:(?:[|>][-+]?)?\\s{1,200}(?=["']|${LONE_WORD}))?`,
  // The same with its value first.
  `- value: +(?=[^\\n]{1,200}\\n${GAP}name: ${QUOTE}(${NAME})${QUOTE}(?:\\s|$))`,
  // An env entry as old kubelets print it.
  `\\{(${NAME}) (?=\\S+ <?nil)`,
  // A flag and its value as two words, or as two items of a list.
  `--(?<![\\w-]--)(${NAME})(?:[ \\t]{1,8}(?:\\\\\\s{1,80})?(?=\\S)|${QUOTE},${GAP}|${QUOTE}[ \\t]{0,8}\\n${GAP}(?:- |(?=${LONE_WORD})))(?!${QUOTE}-|(?:flag|option|is|and|or|to|in|with|for|as|the|must|was|when|from)\\s)`,
  // Dockerfiles, Redis settings and SQL.
  "(_PASSWORD(?<=(?:^|\\n|ENV )\\w{1,60})|requirepass|masterauth)[ \\t]{1,8}(?=\\S+[ \\t]{0,8}(?:\\n|$|--))",
  `(password) (?=')(?<=(?:with|encrypted|login) password )`,
].map((source) => new RegExp(source, "gi"));

/** Secrets whose name stands apart from the value, with no `:` or `=` between them. */
export function* inPairs(text: string, sketch: Sketch): Generator<Span> {
  for (const pattern of NAME_THEN_VALUE) {
    if (!sketch.mayMatch(pattern)) continue;
    for (const match of matchesOf(pattern, text)) {
      const sensitivity = sensitivityOf(match[1] ?? "");
      if (!sensitivity) continue;
      const value = scalarAt(text, match.index + match[0].length);
      const isWholeLine = !value.quoted && /value: +$/.test(match[0]) && !/[:#\\]|^[,}]/.test(value.rest);
      const end = isWholeLine ? value.end + value.rest.trimEnd().length : endOf(text, value);
      if (isSecretValue(value.text, sensitivity)) yield { start: value.start, end, kind: sensitivity.kind };
    }
  }
}
