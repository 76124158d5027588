import {
  arg,
  code,
  fitting,
  type Links,
  look,
  type Message,
  named,
  ofEachContainer,
  type Pod,
  type Query,
  type Ref,
  type Sighting,
  type Snapshot,
  type Step,
  sh,
  troubleOf,
  type Words,
} from "../../kit.ts";

export interface Pull {
  image?: string;
  registry?: string;
}

const IMAGE =
  /(?:[Ii]mage|reference|manifest for|access denied for|docker:\/)[ /]"?(\w[\w.-]*[/:@][^\s",]*[\w}]|(?<=")[^\s"]+)/;

export function imageIn(text: string): string | undefined {
  return IMAGE.exec(text)?.[1];
}

/** Docker Hub, unless the first part of the name is a host. */
export function registryOf(image: string): string {
  const [first = "", ...rest] = image.split("/");
  return rest.length > 0 && /[.:]|^localhost$/.test(first) ? first : "docker.io";
}

/** The image that a pod is waiting for. */
export function awaitedImage({ containers }: Pod): string | undefined {
  const waiting = containers.find(({ state }) => /Image/.test(state?.reason?.value ?? ""));
  return (waiting ?? (containers.length === 1 ? containers[0] : undefined))?.image?.value;
}

/** The pod that an error about an image belongs to. */
export function pullerOf(snapshot: Snapshot, { subject }: Message): Ref {
  if (subject?.kind === "Pod" && subject.name) return subject;
  return (
    snapshot.troubledPods.find((pod) => troubleOf(pod) === "image") ??
    (subject?.kind === "Pod" ? subject : { kind: "Pod" })
  );
}

/** What a cluster lacks when one of its own images cannot be had. */
export function followsFrom(image = ""): Links {
  const always: Links = { "image.pull-failed": "related", "kubeadm.init-timeout": "anywhere" };
  const noNetwork: Links = {
    "network.cni-missing": "anywhere",
    "network.cni-failed": "anywhere",
    "node.not-ready": "anywhere",
  };
  if (/pause|kube-apiserver|\betcd\b/.test(image))
    return { ...always, ...noNetwork, "control-plane.apiserver-down": "anywhere", "container.not-started": "anywhere" };
  if (/calico|flannel|cilium|weave/.test(image)) return { ...always, ...noNetwork };
  return /provisioner|csi/.test(image)
    ? { ...always, "storage.provisioner-missing": "anywhere", "storage.csi-driver-missing": "anywhere" }
    : always;
}

/** Failed pulls whose error fits any of the queries, each with its image and registry. */
export function failedPulls(snapshot: Snapshot, ...queries: Query[]): (Sighting & Pull & { error: Message })[] {
  const errors = snapshot.where({ doing: "pull", troubled: true });
  // What the kubelet reports outranks the asker's experiments with `docker pull`.
  const ofKubelet = errors.filter(
    ({ origin, failures }) => (origin === "event" || origin === "status") && failures.length > 0,
  );
  return fitting(errors, queries)
    .filter((error) => ofKubelet.length === 0 || error.origin === "event" || error.origin === "status")
    .map((error) => {
      const subject = pullerOf(snapshot, error);
      const pod = snapshot.find("Pod", subject.name, subject.namespace);
      const image = imageIn(error.text) ?? (pod && awaitedImage(pod));
      const registry = image ? registryOf(image) : /https?:\/\/([\w.:-]+)\/v[12]\//.exec(error.text)?.[1];
      return { subject, confidence: "high", evidence: [error], error, image, registry, explains: followsFrom(image) };
    });
}

export function theImage(image: string | undefined): Words {
  return image ? { en: `image ${code(image)}`, zh: `镜像${code(image)}` } : { en: "the image", zh: "镜像" };
}

export function theRegistry(registry: string | undefined): Words {
  return registry
    ? { en: `registry ${code(registry)}`, zh: `镜像仓库${code(registry)}` }
    : { en: "the registry", zh: "镜像仓库" };
}

export function pullOnNode(image: string | undefined): Step {
  return look(sh`sudo crictl pull ${arg.image(image, "image")}`, {
    en: "On the node: try the pull through the runtime that the kubelet uses",
    zh: "在节点上用 kubelet 所用的运行时试拉一次",
  });
}

export function imagesOfPod(pod: Ref): Step {
  return look(sh`kubectl get pod ${named(pod)} -o jsonpath='${ofEachContainer(sh`image`)}'`, {
    en: "The images that the pod asks for",
    zh: "查看 Pod 实际引用的镜像",
  });
}

export function pullSecretsOf(pod: Ref): Step {
  return look(sh`kubectl get pod ${named(pod)} -o jsonpath='{.spec.imagePullSecrets}'`, {
    en: "The pull secrets that the pod uses, if any",
    zh: "查看 Pod 有没有引用拉取凭据",
  });
}

/** `host` or `host:port`, as curl and openssl take it. */
export function endpointOf(registry: string | undefined): string | undefined {
  return registry === "docker.io" ? "registry-1.docker.io" : registry;
}

/** A bare name such as `shop:1`, which only Docker Hub's official images have. */
export function isOwnerless(image: string | undefined): boolean {
  return image !== undefined && /^(?:docker\.io\/)?(?:library\/)?[^/]+$/.test(image);
}

/** Kubernetes' own registries have no logins, so their 403 is a block on the caller's address. */
export function isAlwaysPublic(registry: string | undefined): boolean {
  return registry === "registry.k8s.io" || registry === "k8s.gcr.io";
}

/** Then a name with no owner is more likely one that the asker masked. */
export function speaksOfPrivate({ asker }: Snapshot): boolean {
  return asker.says(/private|pull ?secret|harbor|\bsecret\b|私有|私服/i) !== undefined;
}
