import { fileURLToPath } from "node:url";
import { type ESTree, type Plugin, Visitor } from "vite";
import { checkFor } from "../../analyzers/search/check.ts";

const CHECK_MODULE = fileURLToPath(new URL("../../analyzers/search/check.ts", import.meta.url));
/** The modules whose patterns meet a sketch. */
const SKETCHED = /\/analyzers\/(?:rules|errors|snapshot|extract\/secrets)\//;

interface Written {
  start: number;
  end: number;
  pattern: RegExp;
}

/** The pattern that a call of `anyOf` makes, if its arguments are all written out. */
function joinedBy({ callee, arguments: [list, flags] }: ESTree.CallExpression): RegExp | undefined {
  if (callee.type !== "Identifier" || callee.name !== "anyOf" || list?.type !== "ArrayExpression") return undefined;
  const parts = list.elements.map((part) => (part && "regex" in part ? part.regex.pattern : undefined));
  if (parts.includes(undefined) || (flags && flags.type !== "Literal")) return undefined;
  return new RegExp(parts.join("|"), String(flags?.value ?? ""));
}

function patternsIn(program: ESTree.Program): Written[] {
  const found: Written[] = [];
  const add = ({ start, end }: ESTree.Span, pattern: unknown): void => {
    if (pattern instanceof RegExp && start >= (found.at(-1)?.end ?? 0)) found.push({ start, end, pattern });
  };
  new Visitor({ CallExpression: (call) => add(call, joinedBy(call)), Literal: (node) => add(node, node.value) }).visit(
    program,
  );
  return found;
}

/**
 * Does for the analyzers' patterns what each process would otherwise do as it starts: joins the parts of an `anyOf`,
 * and works out what a sketch checks. It changes no result.
 */
export const preparePatterns: Plugin = {
  name: "prepare-patterns",
  apply: "build",
  transform(code, id) {
    if (!/\/analyzers\/.*\.ts$/.test(id)) return undefined;
    const patterns = patternsIn(this.parse(code, { lang: "ts" }));
    const joined = patterns.reduceRight(
      (text, { start, end, pattern }) => text.slice(0, start) + pattern + text.slice(end),
      code,
    );
    if (!SKETCHED.test(id) || patterns.length === 0) return joined;
    const checks = Object.fromEntries(patterns.map(({ pattern: { source } }) => [source, checkFor(source)]));
    return `import { addChecks } from ${JSON.stringify(CHECK_MODULE)};\naddChecks(${JSON.stringify(checks)});\n${joined}`;
  },
};
