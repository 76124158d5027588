/** From here on a character is a word, or half of one, and tells as much as three letters. */
const FIRST_CHINESE = 0x3000;
const LOWER_CASE = 0x20;
const HASH_BITS = 15;

export const HASHES = 2 ** HASH_BITS;

/** The run of three letters after one more character, in lower case. A Chinese character is a run by itself. */
export function advance(run: number, code: number): number {
  return code >= FIRST_CHINESE ? code : ((run << 8) | code | LOWER_CASE) & 0xffffff;
}

export function hashOf(run: number): number {
  return Math.imul(run, 0x9e3779b1) >>> (32 - HASH_BITS);
}

/** Every third run covers a phrase, and is enough. */
export function hashesOf(phrase: string): number[] {
  const hashes: number[] = [];
  for (let at = 0, run = 0; at < phrase.length; at++) {
    const code = phrase.charCodeAt(at);
    run = advance(run, code);
    if (at % 3 === 2 || code >= FIRST_CHINESE) hashes.push(hashOf(run));
  }
  return hashes;
}
