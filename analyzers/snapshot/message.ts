import { soundsWrong } from "../errors/complaint.ts";
import { withoutEscapes } from "../errors/escapes.ts";
import { type Failure, failuresIn } from "../errors/failures.ts";
import { type Operation, operationsIn } from "../errors/operations.ts";
import { type Role, type Target, targetIn } from "../errors/target.ts";
import { anyOf } from "../extract/patterns.ts";
import type { RawMessage } from "../read/reading.ts";
import { Sketch } from "../search/sketch.ts";

/** A message, parsed: who was doing what, to which target, and how it failed. */
export interface Message extends RawMessage {
  /** Innermost first. */
  failures: Failure[];
  operations: Operation[];
  target?: Target;
  /** It reports something going wrong, by its level or by its words. */
  troubled: boolean;
  /** It comes from Kubernetes or its tools, or is about a call to them; not an application's own business. */
  machinery: boolean;
  /** Of the text and the reason. */
  sketch: Sketch;
}

const COMPONENT =
  /^(?:kube|k3s|rke2|k0s|microk8s|hyperkube|helm|etcd|coredns|containerd|cri|calico|cilium|weave|metrics-server)/;
const MACHINERY_WORDS = anyOf(
  [
    /\bk8s\.io\/|\.k8s\.io\b|\bkube(?:let|ctl|adm|config|-[a-z]{3,}|rnetes)|api ?server/,
    /system:(?:serviceaccount|node|anonymous)|\/api\/v1\/(?:namespaces|nodes)|\*v1\w*\.[A-Z]/,
  ],
  "i",
);
const CLUSTER_ROLES: Role[] = [
  "apiserver",
  "api-service",
  "kubelet",
  "kubelet-health",
  "control-plane-health",
  "runtime",
];
/** Askers put an address in backticks to point at it. */
const MARKED_ADDRESS = /`([\w.-]+:\d+)`/g;

export function parseMessage(raw: RawMessage): Message {
  const { level, origin, reporter } = raw;
  const text = withoutEscapes(raw.text).replace(MARKED_ADDRESS, "$1");
  const wrong = soundsWrong(text);
  const complains = level !== undefined && level !== "info";
  const worthParsing = wrong || level !== "info";
  const withReason = raw.reason ? `${text} ${raw.reason} ` : text;
  const sketch = new Sketch(withReason);
  const failures = worthParsing ? failuresIn(text, sketch) : [];
  const operations = worthParsing ? operationsIn(withReason, sketch) : [];
  const target = failures.length > 0 || wrong ? targetIn(text) : undefined;
  return {
    // Written out, so that all messages have one shape: rules read them thousands of times.
    at: raw.at,
    text,
    origin,
    level,
    reason: raw.reason,
    reporter,
    node: raw.node,
    subject: raw.subject,
    container: raw.container,
    ageSeconds: raw.ageSeconds,
    firstAgeSeconds: raw.firstAgeSeconds,
    count: raw.count,
    command: raw.command,
    failures,
    operations,
    target,
    sketch,
    troubled: complains || failures.length > 0 || (wrong && level === undefined),
    machinery:
      origin === "event" ||
      origin === "status" ||
      COMPONENT.test(reporter ?? "") ||
      (target !== undefined && CLUSTER_ROLES.includes(target.role)) ||
      MACHINERY_WORDS.test(text),
  };
}
