import { CANNOT_MATCH, checkFor, MAY_MATCH } from "./check.ts";
import { advance, HASHES, hashOf } from "./runs.ts";

/**
 * The runs of three letters that some texts hold, as a set of bits. Rules try hundreds of patterns on each message,
 * and nearly all need a phrase that it lacks. The sketch tells so at a glance, and those are neither run nor compiled.
 */
export class Sketch {
  private readonly words: number[];
  private readonly mask: number;

  constructor(...texts: string[]) {
    // Some 16 bits a character, so that few are set by chance.
    const length = texts.reduce((sum, text) => sum + text.length, 32);
    const size = Math.min(HASHES, 2 ** (36 - Math.clz32(length)));
    const words: number[] = new Array(size / 32).fill(0);
    for (const text of texts) {
      for (let at = 0, run = 0; at < text.length; at++) {
        run = advance(run, text.charCodeAt(at));
        const bit = hashOf(run) & (size - 1);
        words[bit >> 5] = (words[bit >> 5] ?? 0) | (1 << bit);
      }
    }
    this.words = words;
    this.mask = size - 1;
  }

  /** False only if the pattern matches in none of the texts. */
  mayMatch({ source }: RegExp): boolean {
    const check = checkFor(source);
    let step = check.charCodeAt(check.length - 1);
    while (step !== MAY_MATCH && step !== CANNOT_MATCH) {
      const bit = check.charCodeAt(step) & this.mask;
      step = check.charCodeAt((this.words[bit >> 5] ?? 0) & (1 << bit) ? step + 1 : step + 2);
    }
    return step === MAY_MATCH;
  }
}
