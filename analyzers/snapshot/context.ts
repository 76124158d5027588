import { linesIn } from "../extract/paste.ts";
import { anyOf } from "../extract/patterns.ts";
import { lineWith } from "./lines.ts";
import type { Snapshot } from "./snapshot.ts";

const KUBERNETES_WORDS = anyOf(
  [
    /k8s|kube|k3[sd]|k0s|rke2?\b|openshift/,
    /\b(?:pods?|helm|eks|aks|gke|oc|pvcs?|crds?|cni|ingresses|(?<!proxy )ingress|coredns|calico|flannel|cilium|rancher|longhorn|istio|talos|containerd|crictl|statefulsets?|daemonsets?|configmaps?|storageclass|nodeport|clusterip|control.plane|chart|argo ?cd)\b/,
    /CrashLoop|ImagePull|\.svc\b|PersistentVolume|nodes are available|Error from server|MountVolume/,
    /\b(?:apps|batch)\/v1|\/pause(?:-\w+)?:\d/,
    /\b(?:node ?pools?|traefik|kustomize|openebs|rook|cert-manager|flux|skaffold|tiller|kind (?:v0|create)|cgroup_memory|helm_release|hpa|sealos|kops|eksctl|karpenter|velero|metallb|etcd)\b/,
    /Failed to (?:pull|inspect) image "|rpc error: code = \w+ desc = (?:failed to|Error response)/,
    /failed to generate container|^[IWEF]\d{4} [\d:.]+ \d+ \w+\.go:|NotReady|argocd|\bkk\b|EXTERNAL-IP/,
    /Exiting due to [A-Z_]+:|cluster-autoscaler|OOMKilled|low on resource|istioctl|calicoctl|\bkind (?:node|cluster)|ContainerCreating/,
    /\bnamespaces?\b.{0,60}Terminating|污点|\bapiVersion\b|load ?balancer to be|容器组|集群/,
  ],
  "i",
);
/** These share CNI, containerd and much of their wording with Kubernetes. */
const OTHER_TOOL = /\b(?:podman|nerdctl) run\b|docker[ -]compose up|docker swarm|^Step \d+(?:\/\d+)? ?: RUN |\bnomad\b/;
const MOST_LINES = 2000;

/** Whether the paste has to do with Kubernetes at all. The same x509 error in an npm log is none of our business. */
export function isAboutKubernetes(snapshot: Snapshot): boolean {
  if (snapshot.objects.length > 0) return true;
  if (lineWith(snapshot, OTHER_TOOL) && !lineWith(snapshot, /k8s|kube|k3s|helm/i)) return false;
  return (
    snapshot.commands.some(({ tool, at }) => tool === "kubectl" || KUBERNETES_WORDS.test(at.text)) ||
    snapshot.messages.some(
      ({ machinery, operations }) => machinery || operations.some((name) => name === "probe" || name === "sandbox"),
    ) ||
    snapshot.asker.says(KUBERNETES_WORDS) !== undefined ||
    linesIn(snapshot.blocks)
      .slice(0, MOST_LINES)
      .some(({ text }) => KUBERNETES_WORDS.test(text))
  );
}

/** Causes whose errors a laptop, a CI job or plain Docker gives in the same words. */
const OF_ANY_MACHINE =
  /^(?:container\.(?!missing-config|run-as-non-root|hook-failed)|(?:image|tls|dns|init|ingress|service)\.|storage\.(?:volume-full|mount|host-path)|network\.(?:proxy|cross-node)|manifest\.syntax|node\.(?:file-limits|clock-skew|kernel-settings|runtime-down|cgroup|\w+-pressure))/;

const MAY_BE_OF_A_CLUSTER = /\b(?:cluster|namespace|deployment|operator|sidecar|worker node)s?\b|节点/i;

/** Whether a cause that the paste states is context enough: only Kubernetes words it so, or the talk is of a cluster. */
export function speaksForItself(snapshot: Snapshot, cause: string): boolean {
  return (
    !OF_ANY_MACHINE.test(cause) ||
    (!lineWith(snapshot, OTHER_TOOL) && lineWith(snapshot, MAY_BE_OF_A_CLUSTER) !== undefined)
  );
}
