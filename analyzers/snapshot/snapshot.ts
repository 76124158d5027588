import type { Block, Invocation, Paste } from "../extract/paste.ts";
import type { Listing, Reading } from "../read/reading.ts";
import { Sketch } from "../search/sketch.ts";
import { Asker } from "./asker.ts";
import { troubleOf } from "./health.ts";
import { isHistory } from "./history.ts";
import { type Message, parseMessage } from "./message.ts";
import type { KubeObject, ObjectOfKind, Pod, Ref, Workload } from "./objects.ts";
import { fitting, type Query } from "./query.ts";
import { isSame, mayEqual, stemOf } from "./refs.ts";
import { thinOut } from "./thin-out.ts";

type Of<Kind extends string> = Kind extends keyof ObjectOfKind ? ObjectOfKind[Kind] : KubeObject;

const WORKLOADS = ["Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "Job", "CronJob"] as const;
/** More sick pods than this tell nothing new, and rules compare them with one another. */
const MOST_TROUBLED_PODS = 60;

function append<Key, Item>(map: Map<Key, Item[]>, key: Key, item: Item): void {
  const items = map.get(key);
  if (items) items.push(item);
  else map.set(key, [item]);
}

/** What the paste says about the cluster. Whatever it does not show is unknown, not absent. */
export class Snapshot {
  readonly objects: KubeObject[];
  /** Events, status messages, log lines and errors that still hold, in the paste's order. */
  readonly messages: Message[] = [];
  /** Warnings that a later event or state has overcome. */
  readonly history: Message[] = [];
  /** The output as plain lines, for the odd rule that reads what no reader does. */
  readonly blocks: Block[];
  readonly commands: Invocation[];
  readonly versions: Reading["versions"];
  readonly asker: Asker;
  readonly workloads: Workload[];
  /** Pods that are stuck at some stage, those that the asker looked at first. */
  readonly troubledPods: Pod[];

  private readonly sketch: Sketch;
  private readonly listings: Listing[];
  private readonly byKind = new Map<string, KubeObject[]>();
  private readonly byName = new Map<string | undefined, KubeObject[]>();
  private readonly namedInCommands: Set<string | undefined>;

  constructor(paste: Paste, reading: Reading) {
    this.objects = reading.objects;
    this.listings = reading.listings;
    this.versions = reading.versions;
    this.blocks = paste.blocks;
    this.commands = paste.blocks.flatMap(({ command }) => command ?? []);
    this.namedInCommands = new Set(this.commands.map(({ name }) => name));
    for (const object of this.objects) {
      append(this.byKind, object.kind, object);
      append(this.byName, object.name, object);
    }
    this.workloads = WORKLOADS.flatMap((kind) => this.all(kind));

    const messages = thinOut(reading.messages).map(parseMessage);
    const events = messages.filter(({ origin }) => origin === "event");
    for (const message of messages) {
      (isHistory(message, events, this.resolve(message.subject)) ? this.history : this.messages).push(message);
    }
    this.sketch = new Sketch(...this.messages.map(({ text }) => text));

    const showsState = this.objects.length > 0 || messages.some(({ failures, level }) => level ?? failures.length > 0);
    this.asker = new Asker(paste.prose, showsState);

    const troubled = this.all("Pod").filter(troubleOf);
    const examined = troubled.filter((pod) => this.wasExamined(pod));
    this.troubledPods = [...new Set([...examined, ...troubled])]
      .slice(0, MOST_TROUBLED_PODS)
      .sort((a, b) => this.attention(b) - this.attention(a));
  }

  all<Kind extends string>(kind: Kind): Of<Kind>[] {
    return (this.byKind.get(kind) ?? []) as Of<Kind>[];
  }

  find<Kind extends string>(kind: Kind, name: string | undefined, namespace?: string): Of<Kind> | undefined {
    const found = this.byName
      .get(name)
      ?.find((object) => object.kind === kind && mayEqual(object.namespace, namespace));
    return name === undefined ? undefined : (found as Of<Kind> | undefined);
  }

  /** The object that a reference stands for, if the paste shows it. */
  resolve(ref: Ref | undefined): KubeObject | undefined {
    return ref && ("forms" in ref ? (ref as KubeObject) : this.find(ref.kind, ref.name, ref.namespace));
  }

  /** The messages that fit any one of the queries. */
  where(...queries: Query[]): Message[] {
    const possible = queries.filter(({ says }) => !says || this.sketch.mayMatch(says));
    return fitting(this.messages, possible);
  }

  first(...queries: Query[]): Message | undefined {
    return this.where(...queries)[0];
  }

  /** The events, status messages and log lines of one object. */
  about(subject: Ref, query: Query = {}): Message[] {
    return fitting(
      this.messages.filter((message) => isSame(message.subject, subject)),
      [query],
    );
  }

  /** A complete list of a kind: what is missing from it does not exist. */
  listing(kind: string, namespace?: string): Listing | undefined {
    return this.listings.findLast((listing) => listing.kind === kind && mayEqual(listing.namespace, namespace));
  }

  /** How much the asker cares about an object: a point for examining it, and one for naming it in their own words. */
  attention(ref: Ref): number {
    const named = ref.name !== undefined && this.asker.mentions(stemOf(ref.name));
    return Number(this.wasExamined(ref)) + Number(named);
  }

  private wasExamined(ref: Ref): boolean {
    if (ref.name !== undefined && this.namedInCommands.has(ref.name)) return true;
    return this.resolve(ref)?.forms.some((form) => form !== "table") ?? false;
  }
}
