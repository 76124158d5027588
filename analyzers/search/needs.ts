/** What a text must hold for a pattern to match it: any one of the lists, and of that list every item. */
export type Needs = (string | Needs)[][];

/** A row of characters that stand for themselves, have no case beyond ASCII's, and are not made optional. */
const PHRASE = String.raw`(?:(?:[^\\^$.|?*+()[\]{}\x80-\u2fff\ua000-\uffff]|\\[^\w\x80-\uffff])(?![?*{]))+`;
const OPENING = String.raw`\((?:\?(?:<?[=!]|:|<\w+>))?`;
/** With the quantifier, if that makes the group optional. */
const CLOSING = String.raw`\)(?:[?*]|\{0[\d,]*\})?`;
const OTHER = String.raw`\[(?:\\.|[^\\\]])*\]|\\(?:u\w{4}|x\w\w|c\w|k<\w+>|\d+|.)|\{[^{}()|[\\]*\}|.`;
const TOKEN = new RegExp(`(${PHRASE})|${OPENING}|${CLOSING}|${OTHER}`, "g");

function readGroup(source: string): { needs: Needs; isOptional: boolean } {
  const needs: Needs = [[]];
  for (let match = TOKEN.exec(source); match; match = TOKEN.exec(source)) {
    const [token, phrase] = match;
    if (phrase) needs.at(-1)?.push(phrase.replace(/\\(.)/g, "$1"));
    else if (token === "|") needs.push([]);
    else if (token.startsWith(")")) return { needs, isOptional: token !== ")" };
    else if (token.startsWith("(")) {
      const group = readGroup(source);
      if (!group.isOptional && !token.endsWith("!")) needs.at(-1)?.push(group.needs);
    }
  }
  return { needs, isOptional: false };
}

/**
 * Reads off a pattern the phrases without which it cannot match: `/no (?:such|route to) host/` needs `no `, ` host`,
 * and one of `such` and `route to`. Classes and optional or negated parts add nothing, which errs on the safe side.
 */
export function needsOf(source: string): Needs {
  TOKEN.lastIndex = 0;
  return readGroup(source).needs;
}
