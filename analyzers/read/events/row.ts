import { kindOf } from "../../extract/kinds.ts";
import type { Line } from "../../extract/paste.ts";
import type { Ref } from "../../snapshot/objects.ts";
import type { RawMessage } from "../reading.ts";
import { AGE, seconds } from "../values.ts";
import { kindOfReason } from "./subject.ts";

const WHEN = `(?:${AGE}|\\d{4}-\\d\\d-\\d\\d[T ][\\d:.]{8,18}(?:Z| ?[+-][\\d:]{4,5}(?: [A-Z]{3,4})?)?)`;
const REPORTER =
  "(?:kubelet|kube-proxy|controllermanager|cluster-autoscaler|horizontal-pod-autoscaler|multus|karpenter|[a-z][a-z-]{0,40}-(?:controller|scheduler))";
/** The first words of messages, which show that the From column is blank. */
const NO_REPORTER = "(?!(?:pods?|failed|error|no|unable|running|skip|waiting|node|network|persistentvolumeclaim) )";
const SUBOBJECT = "(?:spec\\.\\w{1,30}\\{(?<container>[^} ]{1,63})\\} |implicitly required container POD )?";

/** An age with its repeats: `5m (x3 over 9m)`. */
const seen = (name: string): string =>
  `(?:(?<${name}>${WHEN}) )?(?:\\(x(?<${name}Count>\\d{1,9}) over (?<${name}First>${AGE})\\) )?`;

// Every layout is a selection from these columns, in this order, and the message follows.
const ROW = new RegExp(
  [
    `^(?:(?!${AGE} )(?<namespace>[a-z0-9][a-z0-9-]{0,62}) (?=${WHEN} ))?`,
    seen("lead"),
    `(?:(?<second>${WHEN}) (?<count>\\d{1,9}) )?`,
    "(?:(?<oldName>[a-z0-9][\\w.:-]{0,280}) (?<oldKind>[A-Z][A-Za-z]{1,40}) (?=spec\\.|Normal |Warning ))?",
    `(?:\\{?(?<oldReporter>${REPORTER})(?:(?:,| (?=\\S{1,253}\\} )) ?(?<oldNode>[\\w.-]{1,253}))? ?\\}? )?`,
    SUBOBJECT.replace("container>", "oldContainer>"),
    `(?:(?<type>Normal|Warning) (?<reason>[A-Za-z][\\w-]{1,60}) |(?<bareReason>[A-Z][A-Za-z]{2,60}) (?=${AGE} |[a-z]{2,30}/))?`,
    seen("age"),
    "(?:(?<kind>[A-Za-z][a-zA-Z.0-9]{1,80})/(?<name>[\\w.:-]{1,253}) )?",
    SUBOBJECT,
  ].join(""),
);
const KNOWN_SOURCE = new RegExp(`^(${REPORTER})(?:, ([\\w.-]{1,253}))? `);
const ANY_SOURCE = new RegExp(
  `^${NO_REPORTER}([a-z][\\w./:-]{0,300}|[A-Z][a-z]+[A-Z]\\w+(?= [A-Z]))?(?:, ([\\w.-]{1,253}))? `,
);
/** What `-o wide` prints after the message. */
const WIDE_TAIL = new RegExp(` (${AGE}) (\\d{1,9}) \\S{1,280}\\.[0-9a-f]{16}$`);
const MIGHT_BE_ROW = /(?:Normal|Warning) [A-Za-z]|kubelet,? |-(?:scheduler|controller),? |\(x\d/;

export const EVENTS_HEADER =
  /^(?:NAMESPACE )?(?:LAST ?SEEN (?:TYPE|FIRST ?SEEN)|FIRST ?SEEN LAST ?SEEN|Type Reason (?:Age|Object|Last))\b/i;

type Columns = Record<string, string | undefined>;

function isRow(row: Columns, message: string, reporter: string | undefined): boolean {
  const dated = row.lead ?? row.age ?? row.leadCount ?? row.ageCount;
  if (row.type) {
    if (dated || row.kind || reporter) return true;
    // `Warning Failed to ...` is a sentence.
    return /^[A-Z][a-z]+[A-Z]/.test(row.reason ?? "") || (!!kindOfReason(row.reason) && !message.startsWith("to "));
  }
  if (row.oldNode) return true;
  if (row.oldReporter)
    return !!dated || /^(?:[A-Z][a-z]+(?:[A-Z.]|-off| to | probe |: )|\d+\/\d+ nodes|\(combined)/.test(message);
  return !!dated && !!reporter && !!row.bareReason;
}

const HUB_ROW = /^\d{4}-\S{15,30} \[(Normal|Warning)\] (?=\S)/;
const REASON_OF_WORDS: [RegExp, string][] = [
  [/^0\/\d+ nodes are available/, "FailedScheduling"],
  [/^Successfully assigned /, "Scheduled"],
];

/** JupyterHub shows a pod's events with no reason. MySQL's log looks the same, so only the scheduler's words count. */
function parseHubRow(at: Line): RawMessage | undefined {
  const [head, type] = HUB_ROW.exec(at.text) ?? [];
  const text = at.text.slice(head?.length);
  const reason = head && REASON_OF_WORDS.find(([words]) => words.test(text))?.[1];
  return reason ? { at, text, origin: "event", level: type === "Normal" ? "info" : "warning", reason } : undefined;
}

/** Reads one row of events, in any layout, with or without its leading columns. */
export function parseEventRow(at: Line): RawMessage | undefined {
  return parseHubRow(at) ?? (MIGHT_BE_ROW.test(at.text) ? parseColumns(at) : undefined);
}

function parseColumns(at: Line): RawMessage | undefined {
  const match = ROW.exec(at.text);
  if (!match?.groups || !match[0]) return undefined;
  const row: Columns = match.groups;
  let text = at.text.slice(match[0].length);
  let subject: Ref | undefined;
  let source: (string | undefined)[] | null = null;

  if (row.age && row.kind) {
    // After the age comes the reporter, which can have a slash in it: `rancher.io/local-path`.
    source = ["", `${row.kind}/${row.name}`];
  } else if (row.kind) {
    subject = { kind: kindOf(row.kind) ?? row.kind, name: row.name };
  } else if (row.oldKind) {
    subject = { kind: row.oldKind, name: row.oldName?.replace(/\.[0-9a-f]{16}$/, "") };
  } else if (row.lead && row.type && !row.oldReporter) {
    // Kubernetes 1.12 and 1.13 print the kind alone.
    const word = text.slice(0, Math.max(0, text.indexOf(" ")));
    const kind = kindOf(word);
    if (kind && (kind === word || word === "endpoints")) [subject, text] = [{ kind }, text.slice(word.length + 1)];
  }
  if (!row.oldReporter) source ??= (row.age && row.type ? ANY_SOURCE : KNOWN_SOURCE).exec(text);
  text = text.slice(source?.[0]?.length ?? 0);
  const reporter = row.oldReporter ?? source?.[1];
  if (!isRow(row, text, reporter)) return undefined;

  const tail = row.lead && subject ? WIDE_TAIL.exec(text.slice(-320)) : null;
  if (tail) text = text.slice(0, -tail[0].length);
  if (subject && row.namespace) subject.namespace = row.namespace;
  // The oldest layouts give two ages, in either order.
  const ages = [row.lead ?? row.age, row.second ?? row.leadFirst ?? row.ageFirst ?? tail?.[1]].map(seconds);
  if (row.second && (ages[0] ?? 0) > (ages[1] ?? 0)) ages.reverse();
  const count = row.count ?? row.leadCount ?? row.ageCount ?? tail?.[2];
  return {
    at,
    text,
    origin: "event",
    level: row.type === undefined ? undefined : row.type === "Normal" ? "info" : "warning",
    reason: row.reason ?? row.bareReason,
    reporter,
    node: reporter?.startsWith("kube") && reporter !== "kube-scheduler" ? (row.oldNode ?? source?.[2]) : undefined,
    subject,
    container: row.container ?? row.oldContainer,
    ageSeconds: ages[0],
    firstAgeSeconds: ages[1] ?? (count ? undefined : ages[0]),
    count: count ? Number(count) : undefined,
  };
}
