import type { Grammar } from "./tools.ts";

export interface Arguments {
  /** The words that are not flags. Those after `--` come last, as they stand. */
  positional: string[];
  /** How many of them stand before `--`. */
  own: number;
  flags: Record<string, string>;
}

/** Sorts words into flags and the rest, in every spelling: `-n x`, `-nx`, `-n=x`, `--namespace x`, `-xeu kubelet`. */
export function parseArguments(words: string[], { short, valued }: Grammar): Arguments {
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  const positional: string[] = [];
  const flags = new Map<string, string>();
  let awaited: string | undefined;
  const set = (name: string, value: string | undefined): void => {
    flags.set(name, value ?? "");
    awaited = value === undefined && valued.has(name) ? name : undefined;
  };
  for (const word of words.slice(0, end)) {
    const long = word.startsWith("-") && /^(?:--|-(?=namespace|all-namespaces))([^=]+)(?:=(.*))?$/.exec(word);
    if (long) set(long[1] ?? "", long[2]);
    else if (/^-[A-Za-z]/.test(word)) {
      for (let at = 1; at < word.length; at++) {
        const name = short.get(word.charAt(at)) ?? word.charAt(at);
        const rest = word.slice(at + 1);
        const hasValue = rest !== "" && (valued.has(name) || !/^[A-Za-z]/.test(rest));
        set(name, hasValue ? rest.replace(/^=/, "") : undefined);
        if (hasValue) break;
      }
    } else if (awaited) set(awaited, word);
    else positional.push(word);
  }
  return {
    positional: [...positional, ...words.slice(end + 1)],
    own: positional.length,
    flags: Object.fromEntries(flags),
  };
}
