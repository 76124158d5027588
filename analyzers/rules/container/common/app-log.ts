import { anyOf, type Message, once, podOf, type Query, type Ref, type Snapshot, troubleOf } from "../../kit.ts";
import { hasRecovered, shownPod, signOfCrash } from "./crashes.ts";

/** A line that a process in a pod printed. */
export interface AppLine {
  line: Message;
  pod: Ref;
  /** The paste shows, or the asker says, that this pod crashes. */
  crashes: boolean;
  /** It is known to come from a pod, not only taken for that. */
  inPod: boolean;
}

const ADD_ON = /^(?:coredns|kube-dns|ingress-nginx|metrics-server)$/;
/** What Kubernetes and installers say about a pod, as opposed to what the pod says. */
export const NOT_THE_APP = anyOf([
  /^Error from server|^(?:Warning|Normal) |CrashLoopBackOff|[Bb]ack-off/,
  /rpc error: code = \w+ desc = failed to|probe (?:failed|errored)|^fatal: \[|FAILED(?:!| - RETRYING)/,
  /^TASK \[|^command terminated|unable to retrieve container logs|failed to try resolving symlinks/,
  /hooks? failed|^Unable to connect to the server/,
]);
const SPEAKS_OF_POD =
  /\b(?:pods?|containers?|deployments?|statefulsets?|chart|helm|(?:on|in) (?:k8s|kubernetes))\b|容器|部署/i;
const SAYS_NO_START =
  /(?:fail\w* to|not|n't|never|no longer|unable to) (?:start|come up|boot|launch)|起不来|启动(?:失败|不了|不起来|报错)|无法启动/i;

function isFromApp({ origin, reporter, node, text, reason }: Message): boolean {
  // A container's termination message is the end of its log.
  if (origin === "status") return reason === "Error";
  if (origin === "event" || origin === "tool" || node || NOT_THE_APP.test(text)) return false;
  return reporter === undefined || ADD_ON.test(reporter);
}

function read(snapshot: Snapshot): AppLine[] {
  // What a probe's command printed stands under its event.
  const isOfProbe = ({ subject }: Message, above?: Message): boolean =>
    !subject && above?.origin === "event" && /probe failed: (?!Get|HTTP|dial)/.test(above.text);
  const lines = snapshot.messages.filter((line, index, all) => isFromApp(line) && !isOfProbe(line, all[index - 1]));
  if (lines.length === 0) return [];
  const someCrash = signOfCrash(snapshot) !== undefined;
  const somePod = someCrash || snapshot.troubledPods.length > 0 || snapshot.asker.says(SPEAKS_OF_POD) !== undefined;
  // With no state to go by, a pod that has a log and "does not start" is one that exits.
  const failsToStart =
    snapshot.troubledPods.length === 0 &&
    snapshot.asker.says(SAYS_NO_START) !== undefined &&
    !snapshot.first({ troubled: true, doing: ["pull", "schedule", "mount", "sandbox"] });
  return lines.map((line) => {
    const pod = podOf(snapshot, line);
    const shown = shownPod(snapshot, pod);
    const trouble = shown && troubleOf(shown);
    const wasRestarted = line.command !== undefined && "previous" in line.command.flags;
    const inPod = somePod || line.subject?.kind === "Pod";
    const isSaidTo = someCrash || (failsToStart && inPod && !line.machinery && line.origin === "log");
    const crashes = trouble === "crashing" || wasRestarted || (isSaidTo && !hasRecovered(snapshot, pod));
    return { line, pod, crashes, inPod };
  });
}

const newestFirst = once((snapshot) => read(snapshot).reverse());

/** The application's lines that fit any of the queries, or all of them; the newest first, as a process stops on its last error. */
export function appLines(snapshot: Snapshot, ...queries: Query[]): AppLine[] {
  const lines = newestFirst(snapshot);
  if (queries.length === 0) return lines;
  const fit = snapshot.where(...queries);
  return lines.filter(({ line }) => fit.includes(line));
}

/** The program logged it as news or a warning, and went on. */
export function isPassing({ origin, level }: Message): boolean {
  return origin !== "status" && (level === "info" || level === "warning");
}

/** Whether a line can matter: it is more than a warning, and comes from a pod that is sick or that the asker complains of. */
export function isGrave(snapshot: Snapshot, { line, pod, crashes, inPod }: AppLine): boolean {
  if (!crashes && isPassing(line)) return false;
  if (line.level === "fatal" && !hasRecovered(snapshot, pod)) return true;
  return crashes || (inPod && (!hasRecovered(snapshot, pod) || snapshot.asker.complaint !== undefined));
}
