import type { KubeObject, Ref } from "../../snapshot/objects.ts";
import { mayEqual } from "../../snapshot/refs.ts";
import { is } from "./blank.ts";
import { isHealthy, update } from "./update.ts";

export interface Merged {
  objects: KubeObject[];
  /** The object that each later sighting has gone into. */
  objectOf: Map<Ref, KubeObject>;
}

/** The sightings of one object, in any order. */
type Group = KubeObject[];

/** A sighting with no namespace is of the latest object of its name. */
function groupByName(sightings: KubeObject[]): Group[] {
  const groups: Group[] = [];
  const latestByName = new Map<string, { group: Group; namespace: string | undefined }>();
  // Few names stand in more than one namespace, and only those need a second look-up.
  const earlierByFullName = new Map<string, Group>();
  for (const sighting of sightings) {
    const { kind, name, namespace } = sighting;
    const key = `${kind}/${name}`;
    const latest = latestByName.get(key);
    let group = latest?.group;
    if (latest && !mayEqual(latest.namespace, namespace)) {
      earlierByFullName.set(`${key}/${latest.namespace}`, latest.group);
      group = earlierByFullName.get(`${key}/${namespace}`);
    }
    if (group) group.push(sighting);
    else {
      group = [sighting];
      groups.push(group);
    }
    latestByName.set(key, { group, namespace: namespace ?? latest?.namespace });
  }
  return groups;
}

/** The one object of its kind that a fragment can be about: the only one, or else the only one in trouble. */
function soleCandidate(groups: Group[]): Group | undefined {
  if (groups.length === 1) return groups[0];
  const troubled = groups.filter((group) => group.some((each) => !isHealthy(each) && (each.status || !each.forms[0])));
  return troubled.length === 1 ? troubled[0] : undefined;
}

/** A pod that was never scheduled has no container states, and one that a fragment shows failing is not a healthy one. */
function contradicts(fragment: KubeObject, candidate: KubeObject): boolean {
  if (fragment.namespace && candidate.namespace && fragment.namespace !== candidate.namespace) return true;
  if (!is(fragment, "Pod") || !is(candidate, "Pod")) return false;
  return candidate.status?.value === "Pending" && fragment.containers.some((each) => each.state);
}

function groupAll(sightings: KubeObject[]): Group[] {
  const groups = groupByName(sightings.filter((each) => each.name));
  const fragments = sightings.filter((each) => !each.name);
  if (fragments.length === 0) return groups;

  const byKind = new Map<string | undefined, Group[]>();
  for (const group of groups) {
    if (!byKind.get(group[0]?.kind)?.push(group)) byKind.set(group[0]?.kind, [group]);
  }
  const homes = new Map([...byKind].map(([kind, ofKind]) => [kind, soleCandidate(ofKind)]));
  for (const fragment of fragments) {
    const home = homes.get(fragment.kind);
    const first = home?.[0];
    // Two nameless fragments are of one object unless each shows a status of its own.
    if (home && first && !contradicts(fragment, first) && (first.name || !(first.status && fragment.status))) {
      home.push(fragment);
      continue;
    }
    const alone = [fragment];
    groups.push(alone);
    if (!first?.name) homes.set(fragment.kind, alone);
  }
  return groups;
}

const byLine = (a: KubeObject, b: KubeObject): number => a.at.number - b.at.number;

/** One object for each real one. What is shown further down is newer. */
export function merge(sightings: KubeObject[]): Merged {
  const objects: KubeObject[] = [];
  const objectOf = new Map<Ref, KubeObject>();
  for (const group of groupAll(sightings.toSorted(byLine))) {
    const [object] = group.sort(byLine);
    if (!object) continue;
    for (const sighting of group) {
      if (sighting === object) continue;
      update(object, sighting);
      objectOf.set(sighting, object);
    }
    if (is(object, "Pod")) object.status ??= object.phase;
    objects.push(object);
  }
  return { objects, objectOf };
}
