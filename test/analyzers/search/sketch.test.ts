import fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import { diagnose } from "../../../analyzers/index.ts";
import { Sketch } from "../../../analyzers/search/sketch.ts";
import { casesIn } from "../../accuracy/figures.ts";

/** A piece of a pattern, with a text that it matches. */
const piece = (source, text = source) => ({ source, text });
const ATOMS = [
  ...["a", "B", "c", " ", "3", ",", "-", "失", "败", "é", "→"].map((letter) => piece(letter)),
  ...[".", "(", ")", "|", "[", "{", "/", "\\"].map((sign) => piece(`\\${sign}`, sign)),
  piece(".", "x"),
  piece("\\d", "7"),
  piece("\\x41", "A"),
  piece("\\u4e00", "一"),
  piece("[a(|\\]bcd]", "|"),
  piece("[^abc)]", "z"),
];
const TIMES = { "?": [0, 1], "*": [0, 2], "+": [1, 3], "+?": [1, 2], "{2}": [2], "{0,300}": [0, 1], "{1,300}": [1, 2] };
const repeated = (pieces) =>
  fc
    .tuple(pieces, fc.constantFrom(...Object.entries(TIMES)), fc.nat())
    .map(([{ source, text }, [sign, counts], pick]) => piece(source + sign, text.repeat(counts[pick % counts.length])));
const wrapped = (pieces, opening) => pieces.map(({ source, text }) => piece(`${opening}${source})`, text));

const { choice: PATTERNS } = fc.letrec((tie) => ({
  atom: fc.constantFrom(...ATOMS),
  group: fc.oneof(wrapped(tie("choice"), "("), wrapped(tie("choice"), "(?:")),
  item: fc.oneof(
    { maxDepth: 2 },
    { arbitrary: tie("atom"), weight: 12 },
    repeated(tie("atom")),
    tie("group"),
    repeated(tie("group")),
    fc.constantFrom(piece("(?!never)", ""), piece("(?<!never)", ""), piece("(?=never|)", "")),
  ),
  row: fc
    .array(tie("item"), { minLength: 1, maxLength: 8 })
    .map((items) => piece(items.map(({ source }) => source).join(""), items.map(({ text }) => text).join(""))),
  choice: fc
    .tuple(fc.array(tie("row"), { minLength: 1, maxLength: 3 }), fc.nat())
    .map(([rows, pick]) => piece(rows.map(({ source }) => source).join("|"), rows[pick % rows.length].text)),
}));

describe("Sketch", () => {
  afterEach(() => vi.restoreAllMocks());

  it("never rules out a pattern that matches, in either case", () => {
    fc.assert(
      fc.property(PATTERNS, fc.constantFrom("", "x", "错误："), ({ source, text }, before) => {
        expect(new Sketch(before + text).mayMatch(new RegExp(source))).toBe(true);
        expect(new Sketch("other", before + text.toUpperCase()).mayMatch(new RegExp(source, "i"))).toBe(true);
      }),
      { numRuns: 3000, seed: 1 },
    );
  });

  it.each([
    [/no (?:such|route to) host/, "no healthy host"],
    [/refused|timed? ?out/i, "connection reset by peer"],
    [/(?<verb>pull)(?:ing)? \S+ image/, "pushing the image"],
    [/端口.{0,12}占用/, "端口不通"],
  ])("rules out %s for %j", (pattern, text) => {
    expect(new Sketch(text).mayMatch(pattern)).toBe(false);
  });

  it("changes no diagnosis", () => {
    const texts = casesIn("fixtures/cases").map(({ text }) => text);
    const sifted = texts.map((text) => diagnose(text));
    const spy = vi.spyOn(Sketch.prototype, "mayMatch").mockReturnValue(true);
    for (const [index, text] of texts.entries()) {
      expect(diagnose(text)).toEqual(sifted[index]);
      spy.mockClear();
    }
  }, 120_000);
});
