import type { Line } from "../paste.ts";
import { FOREIGN } from "../voice.ts";

/** Only the end of a line decides whether the next one belongs to it. */
const TAIL = 200;

/** A line that ends like `before`, and a piece that starts like `after`, were one line with `gap` between them. */
type Seam = [before: RegExp, after: RegExp, gap: string];

/** No tool breaks a line at these places, so one of them shows that a highlighter was at work. */
const TELLING_SEAMS: Seam[] = [
  [/\[(?:\[email protected\]|[\w.-]+@)[^\]]*\]$/, /^[#$]/, ""],
  [/^(?:\d\d?月|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?: \d\d?)?$/, /^\d\d?(?:$|:\d\d)/, " "],
  [/(?:^| )[IWEF]\d{4}(?: [\d:.]+(?: \d+)?)?$/, /^\d|^\w+\.go/, " "],
  [/(?:^|[$#] )(?:kubectl|kubeadm|helm|systemctl)$/, /^(?:get|describe|logs|apply|init|install|status|-n)\b/, " "],
  [/ \d+$/, /^\/\d+(?: |$)/, ""],
];

const SEAMS: Seam[] = [
  ...TELLING_SEAMS,
  [/^[+-]+$/, /^[+-]+$/, ""],
  [/(?:^| )--[\w-]+$/, /^-[a-z]{2,}/, ""],
  [/[\w"]$/, /^(?:=[^=]|[.:/]\d|[,)\]])/, ""],
  [/\d$/, /^[smhd](?:\d+[smh])?(?: |$)/, ""],
  [/[$#] (?:sudo )?[a-z]+ .*[^\\]$/, /^--?[a-z]/, " "],
  [/^(?:- )?(?:"[^"]+"|[a-z]\w*):$/, /^(?:"[^"]*"|\d+|true|false|null),?$/, " "],
  [/^\|/, /^[^|+].*\|$/, " "],
  [/\d+\/\d+(?: [A-Z]\S+(?: \d+)?)?$/, /^(?:[A-Z][a-z][\w:/]+|\d+\w{0,5})(?: \d|$)/, " "],
  [/^(?:[a-z][\w.-]* )?[a-z][\w.]*-[\w.-]+$/, /^\d+(?:\/\d+(?: |$)|$)/, " "],
  [/\.go:\d+\]$/, /./, " "],
];

const IN_LOG_MESSAGE = /\.go:\d+\] /;
const GOES_ON = /^(?:[a-z]+(?: |$)|["(])/;

function seamBetween(seams: Seam[], above: string, piece: string): string | undefined {
  const [end, start] = [above.slice(-TAIL), piece.slice(0, TAIL)];
  return seams.find(([before, after]) => after.test(start) && before.test(end))?.[2];
}

const MAY_BE_PIECE = /^(?:[#$]|\d[\d:.]*(?: |$)|\/\d|get|describe|logs|apply|init|install|status|-n)/;

function isBroken(lines: Line[]): boolean {
  return lines.some(
    ({ text }, index) =>
      index > 0 &&
      MAY_BE_PIECE.test(text) &&
      seamBetween(TELLING_SEAMS, lines[index - 1]?.text ?? "", text) !== undefined,
  );
}

/**
 * Some blogs put every coloured token on a line of its own. The pieces are joined by what they say:
 * the spaces that would show the seams are seldom left.
 */
export function mendHighlighting(lines: Line[]): Line[] {
  if (!isBroken(lines)) return lines;
  const mended: Line[] = [];
  let end = "";
  for (const line of lines) {
    const last = mended.at(-1);
    const isMessage = IN_LOG_MESSAGE.test(end) && GOES_ON.test(line.text) && !FOREIGN.test(line.text);
    const gap = seamBetween(SEAMS, end, line.text) ?? (isMessage ? " " : undefined);
    if (last && gap !== undefined) {
      last.text += gap + line.text;
      end = (end + gap + line.text).slice(-2 * TAIL);
    } else {
      mended.push(line);
      end = line.text;
    }
  }
  return mended;
}
