import { type Replacement, replaceGutters } from "./gutters.ts";

/** The marks of a quotation, or of a shell asking for the rest of a command, at the start of each line. */
const QUOTING = /^(?:[ \t\v]{0,20}>(?: |$|(?=>))){1,8}/gm;
const FIRST_QUOTE_MARK = />(?<=(?:^|\n)[ \t\v]{0,20}>)/;
/** A row of a terminal app such as k9s. A row with more bars is a table's, and one with a single bar is Terraform's. */
const BOXED = /^([ \t\v]{0,20}│[ \t]?)([^│\n]*)(│[ \t]*)$/gm;

function replaceQuoting(text: string, replacement: Replacement): string {
  return FIRST_QUOTE_MARK.test(text) ? text.replace(QUOTING, replacement) : text;
}

function replaceBorders(text: string, replacement: Replacement): string {
  if (!text.includes("│")) return text;
  return text.replace(BOXED, (_, left: string, inside: string, right: string) => {
    const row = inside.trimEnd();
    return replacement(left) + row + replacement(inside.slice(row.length) + right);
  });
}

/** Replaces what stands beside the text: quotation marks, line numbers and the borders of a box. */
export function replaceMargins(text: string, replacement: Replacement): string {
  // A quotation may hold numbered lines, and numbered lines or a box a quotation.
  const unnumbered = replaceGutters(replaceQuoting(text, replacement), replacement);
  return replaceQuoting(replaceBorders(unnumbered, replacement), replacement);
}
