import { plainCharacters } from "./damage/characters.ts";
import { anyOf } from "./patterns.ts";

/** Of a long message, this much of the start and of the end is looked at. */
const SAMPLE = 16_000;

/** What tools print and people do not type. A status such as CrashLoopBackOff alone is also chatter. */
const SIGN = anyOf(
  [
    // Tables.
    /\bNAME\s+(?:READY|STATUS|TYPE|AGE|DESIRED|ENDPOINTS|CLASS|HOSTS|CAPACITY|PROVISIONER|REFERENCE|COMPLETIONS|SCHEDULE|[A-Z-]+\s+[A-Z]{3})/,
    /\s\d{1,3}\/\d{1,3}\s+[A-Z][\w:/]{3,40}\s+\d|\s(?:Not)?Ready\S{0,30}\s+\S{1,60}\s+\d+[smhdy]\w{0,5}\s+v\d/,
    /\s(?:Pending|Bound|Terminating|Released|Lost|ClusterIP|NodePort|LoadBalancer)\s[^\n]{0,200}\s\d+[smhd](?:\d+[smh])?[ \t]*$/,
    /\bFilesystem\s+(?:Size|1K-blocks|Inodes)|\bCONTAINER(?: ID)?\s+IMAGE\b|\bENDPOINT\s+\|/,
    /\b(?:Exited \(\d+\)|Up \d+ (?:second|minute|hour|day)s|ago (?:Exited|Running) )|^[a-z][\w.]*\/[\w.:-]+ (?:created|configured|unchanged|deleted)$/,
    /[$#%❯] ?(?:sudo )?(?:kubectl|oc|k|helm|kubeadm|journalctl|systemctl|crictl) [^\n]{1,400}\s{1,20}\S/,
    // Objects and their events.
    /\b(?:Warning|Normal)\s+[A-Z][a-z]\w+\s+(?:\d|<|\w+\/)|\(x\d+ over \w+\)|\bType\s+(?:Reason\s+Age|Status\b)|\bLAST ?SEEN\s/,
    /\b(?:apiVersion"?:\s+"?[\w./]*v\d|(?:Exit Code|Restart Count|exitCode"?|restartCount"?):\s+\d|(?:Last )?State:\s+(?:Waiting|Terminated|Running))/,
    /^[ \t>]{0,40}(?:(?:Namespace|Taints|Conditions|Events|Endpoints|Selector|Annotations|[Ff]inalizers|Active|Loaded):(?:\s|$)|"?(?:[Rr]eason|phase|Status)"?:\s+"?[A-Z]\w+"?,?\s*$)/,
    // Logs.
    /\b[IWEF]\d{4} \d\d:\d\d|\d\d:\d\d:\d\d\S{0,12} \S{1,80} [\w.-]{1,60}\[\d+\]:|\w\.go:\d+|\blevel"?[=:] ?"?(?:info|warn|error|fatal)/,
    /\d\d:\d\d:\d\d\S{0,16}\s+\[?(?:INFO|WARN|ERROR|FATAL|DEBUG|info|warn|error|fatal|emerg)|^\W{0,4}\d{4}[-/]\d\d[-/]\d\d[ T]\d\d:\d\d:\d\d\S{0,16} \S/,
    /\[(?:ERROR|WARNING|FATAL|preflight|kubelet-check|init|wait-control-plane|discovery|upgrade)\b|\b(?:FATA|ERRO|WARN)\[|\bTASK \[|FAILED(?:! =>| - RETRYING)/,
    /Traceback \(most recent|\w(?:Exception|Error): \S|\bgoroutine \d+ \[|\b(?:panic|FATAL|ERROR|fatal): \S|\b(?:Client|Server) Version: /,
    // Errors.
    /Error from server|^\W{0,8}[Ee]rror: \S+ \S|\b(?:UPGRADE|INSTALLATION) FAILED|error execution phase|Error response from daemon|rpc error: code|No resources found/,
    /\bdial (?:tcp|udp|unix)\b|\b(?:x509|tls|etcdserver|mount\.nfs|nslookup|nc|wget|curl): \S|connect: \w+ \w|i\/o timeout|context deadline exceeded|TLS handshake (?:timeout|error)/,
    /[Tt]he connection to the server \S+ was refused|Unable to connect to the server|You must be logged in to the server|timed out waiting for the condition|the server (?:could not find|doesn't have|is currently unable|has asked)/,
    /\d\/\d+ nodes are available|node\(s\) (?:had|didn't|were)|Insufficient (?:cpu|memory)|unbound (?:immediate )?PersistentVolumeClaims|The node (?:was low on|had condition)/,
    /Back-off (?:restarting|pulling)|(?:Liveness|Readiness|Startup) probe (?:failed|errored):|(?:Mount|Attach)Volume\.\w+ failed|Multi-Attach error|Unable to (?:attach or )?mount volumes/,
    /\b(?:[Ff]ailed|[Uu]nable) to [a-z][^\n:"]{2,80}(?:: \S|"\S)|[Ff]ailed calling webhook|admission webhook "|\bis (?:forbidden|invalid): |" (?:not found|already exists|is waiting to start)/,
    /no matches for kind|error (?:validating|converting YAML|parsing|when) |exceeded quota: |violates PodSecurity|NetworkPluginNotReady|cni (?:config uninitialized|plugin not initialized)|PLEG is not healthy/,
    /exec format error|executable file not found|OCI runtime \w+ failed|pull access denied|manifest unknown|toomanyrequests|no space left on device|server gave HTTP response|certificate signed by unknown authority/,
    /: (?:Operation not permitted|Permission denied|No such file or directory|Read-only file system|Connection (?:refused|timed out)|unknown host|command not found)|\d% packet loss|\d\d:\d\d:\d\d [A-Z]{3} (?:\[|success|failed|message)/,
    /server can't find |no servers could be reached|no such host|no endpoints available for|code=(?:exited|killed)|exit status \d|waiting for (?:first consumer|a volume to be created)|Cannot evict pod/,
  ],
  "m",
);

/** Beside a code block, one of these makes the block worth reading: it may be an application's own log. */
const STATUS = /CrashLoop|BackOff|ErrImage|OOMKilled|ContainerCreating|NotReady|Evicted|\bPending\b|\bInit:/i;

/** Whether a chat message holds a tool's output or quotes its error, and so is worth a diagnosis. */
export function looksLikeOutput(text: string): boolean {
  const sample = text.length > 2 * SAMPLE ? `${text.slice(0, SAMPLE)}\n${text.slice(-SAMPLE)}` : text;
  const plain = plainCharacters(sample)
    .replace(/[ \t│]{2,}|[\t│]/g, " ")
    .replaceAll(" \n", "\n")
    .trimEnd();
  return SIGN.test(plain) || (plain.includes("```") && STATUS.test(plain));
}
