/** A word with its quotes, `$(...)` and `<placeholder>`s kept whole, or an operator. */
const TOKEN = /\|\|?|&&|;|(?:<[\w-][\w ./-]*>|"[^"]*"|'[^']*'|\$\((?:[^()]|\([^()]*\))*\)|`[^`]*`|&(?!&)|[^\s|;&])+/g;
const REDIRECTION = /^(?:\d?>>?|&>|<<?(?![\w ./-]+>))/;
const FILTERS = new Set("grep egrep fgrep rg head tail awk sed cut jq yq wc findstr select-string sls".split(" "));

export interface SimpleCommand {
  words: string[];
  filtered: boolean;
}

function unquote(word: string): string {
  return /["']/.test(word) && !word.startsWith("$(") ? word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2") : word;
}

/** The first command of each pipeline in a command line, without comments and redirections. */
export function simpleCommands(text: string): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  let current: SimpleCommand = { words: [], filtered: false };
  let place: "arguments" | "target" | "pipe" = "arguments";
  for (const token of text.match(TOKEN) ?? []) {
    if (token.startsWith("#") || token === "//") break;
    if (token === ";" || token === "&&" || token === "||") {
      commands.push(current);
      current = { words: [], filtered: false };
      place = "arguments";
    } else if (token === "|") place = "pipe";
    else if (place === "pipe") current.filtered ||= FILTERS.has(token.toLowerCase());
    else if (place === "target") place = "arguments";
    else if (REDIRECTION.test(token)) place = /^[\d&]?[<>]+$/.test(token) ? "target" : "arguments";
    else if (token !== "\\") current.words.push(unquote(token));
  }
  return [...commands, current].filter(({ words }) => words.length > 0);
}
