import type { Failure } from "../errors/failures.ts";
import type { Operation } from "../errors/operations.ts";
import type { Role } from "../errors/target.ts";
import type { Message } from "./message.ts";

type AnyOf<T> = T | readonly T[];

/** Every field that is given must hold. A list means any of its items. */
export interface Query {
  doing?: AnyOf<Operation>;
  notDoing?: AnyOf<Operation>;
  /** Named anywhere in the error. */
  failure?: AnyOf<Failure>;
  /** The innermost failure. */
  endsIn?: AnyOf<Failure>;
  to?: AnyOf<Role>;
  from?: AnyOf<string>;
  origin?: AnyOf<Message["origin"]>;
  /** The reason of an event or condition, or the name of a kubeadm check. */
  reason?: AnyOf<string>;
  troubled?: boolean;
  machinery?: boolean;
  says?: RegExp;
  unless?: RegExp;
}

function isAmong<T extends string>(wanted: AnyOf<T>, actual: T | undefined): boolean {
  return typeof wanted === "string" ? wanted === actual : actual !== undefined && wanted.includes(actual);
}

function oneIsAmong<T extends string>(wanted: AnyOf<T>, actual: T[]): boolean {
  for (const item of actual) if (isAmong(wanted, item)) return true;
  return false;
}

function says({ sketch, text }: Message, pattern: RegExp): boolean {
  return sketch.mayMatch(pattern) && pattern.test(text);
}

const TESTS: { [Field in keyof Required<Query>]: (message: Message, wanted: Required<Query>[Field]) => boolean } = {
  doing: ({ operations }, wanted) => oneIsAmong(wanted, operations),
  notDoing: ({ operations }, unwanted) => !oneIsAmong(unwanted, operations),
  failure: ({ failures }, wanted) => oneIsAmong(wanted, failures),
  endsIn: ({ failures }, wanted) => isAmong(wanted, failures[0]),
  to: ({ target }, wanted) => isAmong(wanted, target?.role),
  from: ({ reporter }, wanted) => isAmong(wanted, reporter),
  origin: ({ origin }, wanted) => isAmong(wanted, origin),
  reason: ({ reason }, wanted) => isAmong(wanted, reason),
  troubled: ({ troubled }, wanted) => troubled === wanted,
  machinery: ({ machinery }, wanted) => machinery === wanted,
  says,
  unless: (message, pattern) => !says(message, pattern),
};

function keep(messages: Message[], query: Query): Message[] {
  let kept = messages;
  // Queries come in hundreds of shapes, which makes it slow to ask one for a field that it lacks.
  for (const field in query) {
    const wanted = query[field as keyof Query];
    if (wanted === undefined) continue;
    const test = TESTS[field as keyof Query];
    kept = kept.filter((message) => test(message, wanted as never));
    if (kept.length === 0) break;
  }
  return kept;
}

/** The messages that fit any one of the queries, in their order. */
export function fitting(messages: Message[], queries: Query[]): Message[] {
  let found: Message[] = [];
  for (const query of queries) {
    const kept = keep(messages, query);
    if (kept.length === 0) continue;
    const both = found.length > 0 && new Set([...found, ...kept]);
    found = both ? messages.filter((message) => both.has(message)) : [...kept];
  }
  return found;
}
