import { Sketch } from "../../search/sketch.ts";
import { inFields } from "./fields.ts";
import { inPairs } from "./pairs.ts";
import { privateKeys } from "./private-keys.ts";
import type { Redacted, Secret } from "./secret.ts";
import { secretData } from "./secret-data.ts";
import { byShape } from "./shapes.ts";
import { HIDDEN, type Span } from "./span.ts";
import { looksRandom } from "./values.ts";
import { plainView } from "./view.ts";

/** Where two find the same secret, the earlier one names its kind. */
const FINDERS = [privateKeys, byShape, inFields, inPairs, secretData];
/** Enough of the preceding text to hold the header of the longest key. */
const CONTEXT = 8000;
const FIRST_WORD_BELOW = /[^\S\n]{0,8}\n\s{0,200}([\w+/.-]+={0,2})(?=[\s"',]|$)/y;

/** A long secret that reaches the end of its line may go on below. */
function withContinuation(text: string, span: Span): Span {
  let { end } = span;
  if (end - span.start < 20) return span;
  for (FIRST_WORD_BELOW.lastIndex = end; looksRandom(FIRST_WORD_BELOW.exec(text)?.[1] ?? ""); )
    end = FIRST_WORD_BELOW.lastIndex;
  return { ...span, end };
}

/** In order, with those that overlap made one. */
function findSpans(text: string): Span[] {
  const spans: Span[] = [];
  const sketch = new Sketch(text);
  for (const span of FINDERS.flatMap((find) => [...find(text, sketch)]).sort((a, b) => a.start - b.start)) {
    const last = spans.at(-1);
    if (!last || span.start > last.end) spans.push(withContinuation(text, span));
    else if (span.end > last.end) last.end = withContinuation(text, span).end;
  }
  return spans;
}

/** One mark for each line of the secret, after that line's indentation or quoting. */
function hide(secret: string): string {
  const [, ...below] = secret.split("\n");
  const rest = below.map((line) => line.replace(/[^\s>].*/, HIDDEN));
  return [secret.includes("\r\n") ? `${HIDDEN}\r` : HIDDEN, ...rest].join("\n");
}

function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/**
 * Hides the secrets in a raw paste, and leaves all else as it is.
 * `before` is the preceding part of a paste that was split: a field's name may stand there, and its value here.
 */
export function redact(raw: string, before = ""): Redacted {
  // Among newlines, a lone carriage return redraws a progress bar. With none, it is what ends the lines.
  const text = raw.trimEnd().includes("\n") ? raw : raw.replace(/\r(?!\n)/g, "\n");
  const context = before && `${before.slice(-CONTEXT)}\n`;
  const view = plainView(context + text);
  const secrets: Secret[] = [];
  let redacted = "";
  let done = 0;
  let line = 1;
  for (const found of findSpans(view.text)) {
    const span = view.inOriginal(found);
    const start = Math.max(done, span.start - context.length);
    const end = span.end - context.length;
    if (end <= start) continue;
    const kept = text.slice(done, start);
    const secret = text.slice(start, end);
    line += countLines(kept);
    if (secrets.at(-1)?.line !== line || secrets.at(-1)?.kind !== span.kind) secrets.push({ line, kind: span.kind });
    line += countLines(secret);
    redacted += kept + hide(secret);
    done = end;
  }
  return { text: redacted + text.slice(done), secrets };
}
