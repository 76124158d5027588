import { type Needs, needsOf } from "./phrases.ts";

/** From here on a character is a word, or half of one, and tells as much as three letters. */
const FIRST_CHINESE = 0x3000;
const LOWER_CASE = 0x20;
const HASH_BITS = 16;

/** The last three letters after one more character, in lower case. A Chinese character stands alone. */
function advance(letters: number, code: number): number {
  return code >= FIRST_CHINESE ? code : ((letters << 8) | code | LOWER_CASE) & 0xffffff;
}

function hashOf(letters: number): number {
  return Math.imul(letters, 0x9e3779b1) >>> (32 - HASH_BITS);
}

/** Every third run of letters covers the phrase, and is enough. */
function hashesOf(phrase: string): number[] {
  const hashes: number[] = [];
  for (let end = phrase.length - 1; end >= 0; end -= 3) {
    const last = phrase.charCodeAt(end);
    if (end < 2 && last < FIRST_CHINESE) break;
    hashes.push(hashOf(advance(advance(advance(0, phrase.charCodeAt(end - 2)), phrase.charCodeAt(end - 1)), last)));
  }
  return hashes;
}

const MAY_MATCH = -1;
const CANNOT_MATCH = -2;

/** Steps of three numbers: a hash, the step to take if the text has it, and the step to take if not. */
interface Check {
  steps: Int16Array;
  first: number;
}

/** Lays nested needs out flat, last step first, which halves the time of a check. Returns the step to start at. */
function layOut(needs: Needs, ifMet: number, ifNot: number, steps: number[]): number {
  let otherwise = ifNot;
  for (const all of needs) {
    let next = ifMet;
    for (const need of all) {
      next = typeof need === "number" ? steps.push(need, next, otherwise) - 3 : layOut(need, next, otherwise, steps);
    }
    otherwise = next;
  }
  return otherwise;
}

/** By source, since a pattern that is written inside a function is a new object on each call. */
const CHECKS = new Map<string, Check>();

function checkFor({ source }: RegExp): Check {
  let check = CHECKS.get(source);
  if (!check) {
    const steps: number[] = [];
    const first = layOut(needsOf(source, hashesOf), MAY_MATCH, CANNOT_MATCH, steps);
    check = { steps: new Int16Array(steps), first };
    CHECKS.set(source, check);
  }
  return check;
}

/**
 * The runs of three letters that some texts hold, as a set of bits. Rules try hundreds of patterns on each message,
 * and nearly all need a phrase that it lacks. The sketch tells so at a glance, and those are neither run nor compiled.
 */
export class Sketch {
  private readonly words: number[];
  private readonly mask: number;

  constructor(...texts: string[]) {
    // At least 16 bits a character, so that few are set by chance.
    const length = texts.reduce((sum, text) => sum + text.length, 32);
    const size = 2 ** Math.min(HASH_BITS, 36 - Math.clz32(length));
    const words: number[] = new Array(size / 32).fill(0);
    for (const text of texts) {
      for (let at = 0, letters = 0; at < text.length; at++) {
        letters = advance(letters, text.charCodeAt(at));
        const bit = hashOf(letters) & (size - 1);
        words[bit >> 5] = (words[bit >> 5] ?? 0) | (1 << bit);
      }
    }
    this.words = words;
    this.mask = size - 1;
  }

  /** False only if the pattern matches in none of the texts. */
  mayMatch(pattern: RegExp): boolean {
    const { steps, first } = checkFor(pattern);
    let step = first;
    while (step >= 0) {
      const bit = (steps[step] ?? 0) & this.mask;
      step = steps[(this.words[bit >> 5] ?? 0) & (1 << bit) ? step + 1 : step + 2] ?? MAY_MATCH;
    }
    return step === MAY_MATCH;
  }
}
