/** What a text must hold for a pattern to match it: any one of the lists, and of that list every item. */
export type Needs = (number | Needs)[][];

/** A run of characters that stand for themselves, and that no quantifier makes optional. */
const PHRASE = String.raw`(?:(?:[^\\^$.|?*+()[\]{}\x80-\u2fff\ua000-\uffff]|\\[^\w\x80-\uffff])(?![?*{]))+`;
const OPENING = String.raw`\((?:\?(?:<?[=!]|:|<\w+>))?`;
const CLOSING = String.raw`\)(?:[?*]|\{0[\d,]*\})?`;
const OTHER = String.raw`\[(?:\\.|[^\\\]])*\]|\\(?:u\w{4}|x\w\w|c\w|k<\w+>|\d+|.)|\{[^{}()|[\\]*\}|.`;
const TOKEN = new RegExp(`(${PHRASE})|${OPENING}|${CLOSING}|${OTHER}`, "g");

/**
 * Reads off a pattern the phrases without which it cannot match: `/no (?:such|route to) host/` needs `no `, ` host`,
 * and one of `such` and `route to`. Classes, look-arounds and optional parts add nothing, which errs on the safe side.
 */
export function needsOf(source: string, hashesOf: (phrase: string) => number[]): Needs {
  TOKEN.lastIndex = 0;
  const readGroup = (): { needs: Needs; isOptional: boolean } => {
    let all: Needs[number] = [];
    const needs = [all];
    for (let match = TOKEN.exec(source); match; match = TOKEN.exec(source)) {
      const token = match[0];
      if (match[1]) all.push(...hashesOf(token.includes("\\") ? token.replace(/\\(.)/g, "$1") : token));
      else if (token === "|") {
        all = [];
        needs.push(all);
      } else if (token[0] === ")") return { needs, isOptional: token !== ")" };
      else if (token[0] === "(") {
        const group = readGroup();
        if (!group.isOptional && !token.endsWith("=") && !token.endsWith("!")) all.push(group.needs);
      }
    }
    return { needs, isOptional: false };
  };
  return readGroup().needs;
}
