import {
  arg,
  journal,
  type Located,
  linesWith,
  lineWith,
  logs,
  look,
  type Message,
  type Snapshot,
  type Step,
  sh,
} from "../../kit.ts";
import { asRoot, distributionOf, isBundled, kubeletJournal, runtimeOf } from "../../node/common/distribution.ts";

export type Component = "etcd" | "kube-apiserver" | "kube-controller-manager" | "kube-scheduler";

const asUnit = (name: Component): RegExp =>
  new RegExp(String.raw`\b${name}(?:\.service|\[\d+\]:)|(?:systemctl \w+|-\w*u) ${name}`);
const AS_UNIT: Record<Component, RegExp> = {
  etcd: asUnit("etcd"),
  "kube-apiserver": asUnit("kube-apiserver"),
  "kube-controller-manager": asUnit("kube-controller-manager"),
  "kube-scheduler": asUnit("kube-scheduler"),
};

/** Installed from binaries, it has no pod to ask. */
export function isService(snapshot: Snapshot, component: Component): boolean {
  return lineWith(snapshot, AS_UNIT[component]) !== undefined;
}

export function listContainers(snapshot: Snapshot): Step {
  const why = {
    en: "On the control plane: which components run, and which exited",
    zh: "在控制平面节点上查看哪些组件在运行、哪些已退出",
  };
  const tool = runtimeOf(snapshot) === "docker" ? sh`docker ps -a --filter name=k8s_` : sh`crictl ps -a`;
  return look(sh`${asRoot(snapshot)} ${tool}`, why);
}

/** A component's log, read in a way that works while the API server is down. */
export function componentLog(snapshot: Snapshot, component: Component): Step {
  const why = {
    en: `On the control plane: the last lines of ${component}`,
    zh: `在控制平面节点上查看 ${component} 最近的日志`,
  };
  if (isService(snapshot, component)) return journal(component, why);
  const distribution = distributionOf(snapshot);
  if (distribution.name === "minikube") return look(sh`minikube logs --problems`, why);
  if (isBundled(distribution) && distribution.name !== "rke2") return kubeletJournal(snapshot, undefined, why);
  return look(
    sh`${asRoot(snapshot)} sh -c 'tail -n 30 /var/log/pods/kube-system_${arg.name(component, "component")}-*/*/*.log'`,
    why,
  );
}

/** The same, through kubectl where the paste names the component's pod. */
export function logThroughApi(snapshot: Snapshot, component: Component): Step {
  const pod = snapshot.troubledPods.find(({ name }) => name?.startsWith(`${component}-`));
  return pod
    ? logs(
        { kind: "Pod", name: pod.name, namespace: pod.namespace ?? "kube-system" },
        { previous: (pod.restarts?.value ?? 0) > 0 },
      )
    : componentLog(snapshot, component);
}

const CONTAINER_ROW = /\b(?:Exited|Running) (?:etcd|kube-[a-z-]+) \d+|\b(?:Exited|Up) .{0,60} k8s_(?:etcd|kube-)/;

/** The row of `crictl ps -a` or `docker ps -a` that shows it exited, when none shows it running. */
export function exitedContainer(snapshot: Snapshot, component: Component): Located | undefined {
  const rows = linesWith(snapshot, CONTAINER_ROW).filter(
    ({ at }) => at.text.includes(` k8s_${component}_`) || at.text.includes(` ${component} `),
  );
  return rows.every(({ at }) => at.text.includes("Exited")) ? rows[0] : undefined;
}

/** systemd's word that the component's service is not running. */
export function failedService(snapshot: Snapshot, component: Component): Message | undefined {
  return (
    snapshot.first({ from: component, says: /^Active: (?:failed|inactive|activating \(auto)/ }) ??
    snapshot
      .where({
        says: /\.service(?:: (?:main process exited|failed with|scheduled restart|start request repeated)| failed| holdoff time over| entered failed)/i,
      })
      .find(({ text }) => text.includes(`${component}.service`))
  );
}

/** Any sign that the component is not running: its pod, its container or its service. */
export function shownDown(snapshot: Snapshot, component: Component): Located | undefined {
  const pod = snapshot.troubledPods.find(({ name }) => name?.startsWith(`${component}-`));
  return pod?.status ?? pod ?? exitedContainer(snapshot, component) ?? failedService(snapshot, component);
}
