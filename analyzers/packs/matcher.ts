import { linesIn, type Paste } from "../extract/paste.ts";
import { tieBetween } from "../rank/related.ts";
import type { Sighting } from "../rules/rule.ts";
import type { Message } from "../snapshot/message.ts";
import type { Located, Ref } from "../snapshot/objects.ts";
import { CLUSTER, isSame } from "../snapshot/refs.ts";
import { podOf } from "../snapshot/relations.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { fitOf, isNamed } from "./objects.ts";
import { capture } from "./pattern.ts";
import type { Condition, ObjectFacts } from "./schema.ts";
import type { Values } from "./templates.ts";

/** One place where a condition holds. */
export interface Hit {
  subject: Ref;
  evidence: (Located | undefined)[];
  values: Values;
}

/** A pattern runs on the newest messages that hold a phrase, and on this much text either side of the phrase. */
const MOST_MESSAGES = 20;
const REACH = 2000;

/** Finds where packs' conditions hold in one paste. Each text is put in lower case once, and only if it is needed. */
export class Matcher {
  readonly snapshot: Snapshot;
  private readonly paste: Paste;
  private lowerText: string | undefined;
  private lowerMessages: { each: string[]; all: string } | undefined;

  constructor(snapshot: Snapshot, paste: Paste) {
    this.snapshot = snapshot;
    this.paste = paste;
  }

  /** Whether one of the phrases stands anywhere in the paste. */
  mentions(phrases: string[]): boolean {
    const { blocks, prose } = this.paste;
    this.lowerText ??= [...prose, ...linesIn(blocks, { withCommands: true })]
      .map(({ text }) => text)
      .join("\n")
      .toLowerCase();
    return phrases.some((phrase) => this.lowerText?.includes(phrase));
  }

  hitsOf(conditions: Condition[]): Hit[] {
    return conditions.flatMap((condition) => {
      const { says, object, also, unless } = condition;
      const messages = says && this.messagesThatSay(says);
      if (messages?.length === 0) return [];
      if ((also && !this.mentions(also)) || (unless && this.mentions(unless))) return [];
      if (messages) return messages.flatMap(({ message, at }) => this.hitIn(message, at, condition) ?? []);
      return object ? this.objectsThatFit(object) : [];
    });
  }

  /** Whether a hit and a finding are about the same trouble: by a line that they share, or by their subjects. */
  concerns(hit: Hit, sighting: Sighting): boolean {
    if (sharesLine(hit, sighting)) return true;
    const [a, b] = [hit.subject, sighting.subject];
    return a.name && b.name ? tieBetween(this.snapshot, a, b) === "sure" : !a.name && !b.name;
  }

  /** The cheap filter: one search through all messages at once rules out nearly every phrase. */
  private messagesThatSay(phrases: string[]): { message: Message; at: number }[] {
    const { messages } = this.snapshot;
    if (!this.lowerMessages) {
      const each = messages.map(({ text }) => text.toLowerCase());
      this.lowerMessages = { each, all: each.join("\n") };
    }
    const { each, all } = this.lowerMessages;
    const present = phrases.filter((phrase) => all.includes(phrase));
    if (present.length === 0) return [];
    const found = messages.map((message, index) => ({
      message,
      at: Math.max(...present.map((phrase) => each[index]?.indexOf(phrase) ?? -1)),
    }));
    return found
      .filter(({ at }) => at >= 0)
      .slice(-MOST_MESSAGES)
      .reverse();
  }

  private hitIn(message: Message, at: number, { pattern, object }: Condition): Hit | undefined {
    const owner = object ? this.ownerOf(message, object) : hitOn(message.subject ?? CLUSTER);
    if (!owner) return undefined;
    const captured = pattern ? capture(pattern, message.text.slice(Math.max(0, at - REACH), at + REACH)) : {};
    return captured && { ...owner, evidence: [message, ...owner.evidence], values: { ...owner.values, ...captured } };
  }

  /** The object that a message is about, if that fits. A log with no command above it is taken for a sick pod's. */
  private ownerOf(message: Message, facts: ObjectFacts): Hit | undefined {
    const subject = facts.kind === "Pod" ? podOf(this.snapshot, message) : message.subject;
    const shown = this.objectsThatFit(facts).find((hit) => !subject?.name || isSame(hit.subject, subject));
    if (shown) return shown;
    // `kubectl logs deploy/api` names its object, and shows nothing else of it.
    const { kind, name, namespace, ...others } = facts;
    const named = message.subject;
    const fitsByName =
      named && name && isNamed(named, name) && (named.namespace ?? namespace) === (namespace ?? named.namespace);
    return fitsByName && Object.keys(others).length === 0 ? hitOn(named, namespace) : undefined;
  }

  private objectsThatFit(facts: ObjectFacts): Hit[] {
    return this.snapshot.all(facts.kind).flatMap((object) => {
      const fit = fitOf(object, facts);
      if (!fit) return [];
      const { values } = hitOn(object, facts.namespace);
      return [{ subject: object, evidence: fit.evidence, values: { ...values, ...fit.values } }];
    });
  }
}

export function sharesLine(hit: Hit, { evidence }: Sighting): boolean {
  return hit.evidence.some((one) => one && evidence.some((other) => other?.at.number === one.at.number));
}

/** A hit that has only its subject to show. */
export function hitOn(subject: Ref, usualNamespace?: string): Hit {
  return { subject, evidence: [], values: { name: subject.name, namespace: subject.namespace ?? usualNamespace } };
}
