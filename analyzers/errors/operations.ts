import { anyOf } from "../extract/patterns.ts";
import { Sketch } from "../search/sketch.ts";

/** What a Kubernetes component was doing when it failed. Matched against an event's reason and its text. */
const OPERATIONS = {
  pull: anyOf(
    [
      /pull(?:ing)?(?: and unpack)? (?:the )?(?:\w+ )?image|image ?pull(?!Secret|Policy)|pull ?image/,
      /pull rate limit|error pulling|trying to pull repository|(?:docker|crictl) pull/,
      /failed to (?:pull|fetch) (?:anonymous token|oauth token)/,
      /Error response from daemon: (?:Get|Head) "?https?:|manifest unknown|insufficient_scope|sandbox image/,
      /resolve (?:reference|image)|pull access|(?:pinging|reading manifest) .{0,40}(?:registry|docker)/,
      /docker:\/\/[\w.-]+\/|https?:\/\/[^\s/]+\/v2\/(?:["\s:]|$|\S+\/(?:manifests|blobs)\/)/,
      /(?:manifest for|Error: image) \S+ not found|download\w* (?:container )?images?\b/,
    ],
    "i",
  ),
  sandbox: /sandbox/i,
  "pod-network":
    /network for (?:sandbox|pod)|\bcni\b|network ?plugin|pod network|plugin type=|NetworkNotReady|network is not ready/i,
  "start-container": anyOf(
    [
      /OCI runtime|runc (?:create|run)|container process|(?:create|start) container|containerd task/,
      /shim task|(?:Run|Create|Start)Container\w*Error|StartError|ContainerCannotRun|exec user process/,
      /^exec \S+: /,
    ],
    "i",
  ),
  mount: anyOf(
    [
      /MountVolume|MapVolume|FailedMount|mount failed|\bmount\.\w+:|\bmount: /,
      /(?:to|or) mount (?:volume|device)|Node(?:Stage|Publish)Volume|Mounting (?:command|arguments)/,
    ],
    "i",
  ),
  attach: /AttachVolume|Multi-Attach|ControllerPublish|attach(?:ing)? (?:volume|disk)/i,
  provision: /Provisioning|provision volume|CreateVolume|external provisioner/i,
  schedule: /FailedScheduling|nodes are available|no nodes available|Unschedulable |No nodes are available/i,
  probe: /(?:liveness|readiness|startup) probe/i,
  "create-pod": /FailedCreate |Error creating: |create Pod \S+ in StatefulSet|pods "[^"]+" is forbidden: (?!User)/i,
  webhook: /webhook/i,
  lease:
    /leader ?election|resource lock|(?:renew|update|ensure|acquire)(?: node)? lease|leases\.coordination|lease exists/i,
  discovery:
    /server API group list|list of server APIs|resource list for|DiscoveryFail|discovery (?:check )?failed|GroupVersion discovery/i,
  watch: /failed to (?:list|watch) \*?\w/i,
  "register-node": /register node|getting node|updating node status|node "[^"]+" not found/i,
  evict: /\bevict/i,
  listen: /\blisten(?:ing)? (?:tcp|udp|on)|\bbind\b|BindException|EADDRINUSE/i,
  scrape: /scrape|fetch metrics|get (?:\w+ )?(?:metrics|utilization)|metrics\.k8s\.io|Metrics (?:API )?not available/i,
  /** `kubectl logs`, `exec` and `port-forward`, which the API server passes on to the kubelet. */
  stream: /dialing backend|containerLogs\/|upgrad(?:e|ing) connection|forwarding port/i,
  join: /\[discovery\]|cluster-info|validate the identity of the API Server|kubeadm join|TLS bootstrap/i,
  apply: anyOf(
    [
      /error (?:when|validating|parsing|converting) |cannot patch/,
      /unable to (?:recognize|build kubernetes objects)|(?:INSTALLATION|UPGRADE) FAILED|" is invalid: /,
    ],
    "i",
  ),
  proxy: /proxyconnect|proxy (?:error(?! from)|authentication)|via proxy|uses proxy/i,
} satisfies Record<string, RegExp>;

export type Operation = keyof typeof OPERATIONS;

const ENTRIES = Object.entries(OPERATIONS) as [Operation, RegExp][];

export function operationsIn(text: string, sketch = new Sketch(text)): Operation[] {
  return ENTRIES.filter(([, pattern]) => sketch.mayMatch(pattern) && pattern.test(text)).map(
    ([operation]) => operation,
  );
}
