import { parseCommand } from "./command.ts";
import type { Block, Invocation, Line } from "./paste.ts";
import { afterPrompt } from "./shell/prompt.ts";
import { voiceOf } from "./voice.ts";

const LONGEST_CONTINUATION = 60;
/** How far above a line the start of a script, or a tool's advice, is looked for. */
const LOOK_BACK = 12;

const SCRIPT_START = /^(?:Command|Args):$|(?:^-|:) [|>][-+]?$/;
const FIELD = /^(?:- )?[A-Za-z][\w ]*:(?: |$)/;
const ADVICE = /\b(?:[Yy]our?|run|running|following|by|execute)\b[^:]*:$/;

/** A container's script and a tool's advice hold commands that nobody typed. */
function isPrinted(line: Line, { tool }: Invocation, { command, lines }: Block): boolean {
  const isLog = command?.verb === "logs" && command.at.text[0] !== line.text[0];
  if (isLog && /^[+$]/.test(line.text) && (tool !== "kubectl" || line.text.startsWith("+"))) return true;
  if (afterPrompt(line.text).prompt !== "none") return false;
  const above = lines.slice(-LOOK_BACK).map(({ text }) => text);
  if (SCRIPT_START.test(above.findLast((text) => FIELD.test(text) || SCRIPT_START.test(text)) ?? "")) {
    return tool !== "kubectl" || SCRIPT_START.test(above.at(-1) ?? "") || above.at(-1) === "-c";
  }
  return ADVICE.test(above.at(-1)?.slice(-200) ?? "");
}

function continues(above: string, { text }: Line): boolean {
  if (/^(?:--[a-z]|-[a-zA-Z] )/.test(text)) return true;
  return /[\\|]$/.test(above) && !/^(?:[A-Z][a-z]|NAME|[[$#])/.test(text) && voiceOf(text) === "program";
}

/** The command that the asker typed at `lines[start]`, and the number of lines that it takes. */
export function typedAt(
  lines: Line[],
  start: number,
  open?: Block,
): { command: Invocation; length: number } | undefined {
  const line = lines[start];
  if (!line) return undefined;
  const first = parseCommand(line);
  if (!first && !line.text.endsWith("\\")) return undefined;
  let { text } = line;
  let length = 1;
  for (; length < LONGEST_CONTINUATION; length++) {
    const next = lines[start + length];
    if (!next || !continues(text, next)) break;
    text = `${text.replace(/ ?\\$/, "")} ${next.text}`;
  }
  const command = length > 1 ? (parseCommand({ ...line, text }) ?? first) : first;
  return command && !(open && isPrinted(line, command, open)) ? { command, length } : undefined;
}
