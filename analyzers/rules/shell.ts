import { isNamespaced, resourceOf } from "../extract/kinds.ts";
import type { Words } from "../language.ts";
import type { Ref } from "../snapshot/objects.ts";

/** A piece of a command line that is safe to run. Pasted text becomes one only through the functions here. */
export interface Shell {
  readonly shell: string;
}

/** A command to suggest. Write `kubectl`: the reply puts in the asker's own client. */
export interface Step {
  run: string;
  why: Words;
  changes: boolean;
}

/** Builds a command line. It takes no strings, so pasted text cannot slip in unchecked. */
export function sh(literal: TemplateStringsArray, ...parts: (Shell | number | undefined)[]): Shell {
  const line = literal.raw.reduce((start, text, index) => {
    const part = parts[index - 1];
    return start + (typeof part === "object" ? part.shell : (part ?? "")) + text;
  });
  return { shell: line.replace(/ {2,}/g, " ").trim() };
}

export function look(command: Shell, why: Words): Step {
  return { run: command.shell, why, changes: false };
}

/** A command that changes something. Never one that can lose data or prints a secret: say those in words. */
export function change(command: Shell, why: Words): Step {
  return { run: command.shell, why, changes: true };
}

function checked(pattern: RegExp): (value: string | undefined, placeholder: string) => Shell {
  return (value, placeholder) => ({ shell: value !== undefined && pattern.test(value) ? value : `<${placeholder}>` });
}

/** The value where it is valid for its kind, and `<placeholder>` where it is not, or is unknown. */
export const arg = {
  /** Of an object, container, release or unit. */
  name: checked(/^[a-z0-9](?:[a-z0-9.-]{0,251}[a-z0-9])?$/),
  host: checked(/^[A-Za-z0-9][A-Za-z0-9.-]{0,252}$/),
  path: checked(/^\/[\w./@+-]{0,300}$/),
  image: checked(/^[a-z0-9][\w./:@-]{0,300}$/),
  /** Any other one word: a user, a label or selector, a resource, a port's name. */
  word: checked(/^\w[\w.,:/=@+-]{0,300}$/),
};

export const UNKNOWN_NAMESPACE = "-n <namespace>";

/** `-n shop`, or nothing for a kind that has no namespace. */
export function inNamespace(ref: Ref): Shell {
  const hasNone = ref.namespace === undefined && ref.kind !== "Cluster" && !isNamespaced(ref.kind);
  return hasNone ? sh`` : sh`-n ${arg.name(ref.namespace, "namespace")}`;
}

/** `web-0 -n shop` */
export function named(ref: Ref): Shell {
  return sh`${arg.name(ref.name, resourceOf(ref.kind))} ${inNamespace(ref)}`;
}

/** `pod web-0 -n shop` */
export function object(ref: Ref): Shell {
  return sh`${arg.word(resourceOf(ref.kind), "kind")} ${named(ref)}`;
}
