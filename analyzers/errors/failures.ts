import { anyOf } from "../extract/patterns.ts";
import { Sketch } from "../search/sketch.ts";

/**
 * The innermost failures that errors end in, in the words of Go, libc, Java, Python, Node and curl.
 * Each is recognised here once; rules combine it with what was being done and to whom.
 */
const FAILURES = {
  refused: /connection (?:to \S{1,260} )?refused|was refused|actively refused|ECONNREFUSED|拒绝连接|连接被拒绝/i,
  "no-route": anyOf(
    [
      /no route to host|(?:network|host) is (?:unreachable|down)|host unreachable|E(?:HOST|NET)UNREACH/,
      /NoRouteToHost|attempted to an unreachable (?:network|host)|没有到主机的路由|网络不可达|connect: (?:protocol not available|invalid argument)/,
    ],
    "i",
  ),
  /** Nothing came back over the network. */
  timeout: anyOf(
    [
      /i\/o timeout|(?:connect(?:ion)?|operation|read|request|dial(?:ing)?) time(?:d ?)?out/,
      /handshake timeout|Client\.Timeout|request canceled while waiting|ETIMEDOUT|did not properly respond after a period|ConnectTimeout/,
      /timeout (?:while )?connecting|SocketTimeout|timeout awaiting response|no servers could be reached/,
      /连接超时/,
    ],
    "i",
  ),
  reset: /connection reset|ECONNRESET|broken pipe|(?::|unexpected) EOF\b|connection was forcibly closed/i,
  /** DNS answered that the name does not exist, or the text does not say which way the look-up failed. */
  "no-such-host": anyOf(
    [
      /no such host|NXDOMAIN|name or service not known|name does not resolve|unknown host/,
      /UnknownHostException|\bENOTFOUND|could(?: not|n't) resolve host/,
      /(?:can't|cannot|unable to|failed to) resolve (?:host|address|server|')|bad address '/,
      /could not translate host name|host not found|could not be resolved|Unknown (?:MySQL )?server host|nodename nor servname/,
      /no address associated|未知的名称或服务/,
    ],
    "i",
  ),
  /** The DNS server gave no answer at all. */
  "no-dns": anyOf(
    [
      /lookup \S+ on \S+ (?:read|dial|write) (?:udp|tcp)|lookup \S+ (?:i\/o timeout|Try again)/,
      /server misbehaving|temporary failure (?:in name resolution|resolving)|EAI_AGAIN|SERVFAIL/,
      /no servers could be reached|resolving timed out/,
    ],
    "i",
  ),
  "cert-untrusted": anyOf(
    [
      /signed by unknown authority|certificate is not trusted|certificate verify failed(?!: certificate has)|unable to get local issuer/,
      /self[- ]signed certificate|PKIX path|unable to verify the first certificate/,
      /tls: (?:unknown certificate authority|bad certificate)|crypto\/rsa: verification error/,
    ],
    "i",
  ),
  "cert-expired": anyOf(
    [
      /certificate (?:has|is) expired(?! or is not yet valid:? current time \S+ is before)/,
      /expired certificate|CertificateExpired|certificates? expired/,
    ],
    "i",
  ),
  "not-yet-valid": anyOf(
    [
      /current time \S+ is before|(?<!expired or )is not yet valid|not valid yet|used before issued/,
      /CertificateNotYetValid|issued in the future/,
    ],
    "i",
  ),
  "cert-name": anyOf(
    [
      /does not match any of DNSNames|certificate is (?:valid for|not valid for any)|doesn't contain any IP SANs/,
      /relies on legacy Common Name|no alternative certificate subject name|No subject alternative/,
      /Hostname\/IP does not match|cannot validate certificate for|hostname \S+ doesn't match/,
    ],
    "i",
  ),
  /** One side speaks TLS and the other does not. */
  "plain-http": anyOf(
    [
      /gave HTTP response to HTTPS client|first record does not look like a TLS/,
      /HTTP request to an HTTPS server|oversized record received|wrong version number/,
      /malformed HTTP response/,
    ],
    "i",
  ),
  unauthorized: anyOf(
    [
      /unauthori[sz]ed|authentication (?:required|failed|failure)|must be logged in|provide credentials/,
      /no basic auth|(?:status|code|HTTP)[ :=]{1,3}401\b|invalid (?:bearer token|credentials|username)/,
      /incorrect username|access denied for user|\bNOAUTH|WRONGPASS|ACCESS_REFUSED|login failed for user/,
    ],
    "i",
  ),
  forbidden: anyOf(
    [
      /\bforbidden\b|(?:status|code|HTTP)[ :=]{1,3}403\b|access ?denied/,
      /requested access to the resource is denied|not authorized|denied: |": denied\b/,
    ],
    "i",
  ),
  "not-found": anyOf(
    [
      /not ?found\b|does(?: not|n't) exist|(?:status|code|HTTP)[ :=]{1,3}404\b|(?:manifest|name) unknown/,
      /could not find the requested resource/,
    ],
    "i",
  ),
  "rate-limited": /too ?many ?requests|rate limit|(?:status|code|HTTP)[ :=]{1,3}429\b|QPS exceeded/i,
  "bad-request": /rejected our request for an unknown reason|400 Bad Request/i,
  unavailable: anyOf(
    [
      /service ?unavailable|currently unable to handle the request|bad gateway|gateway time-?out/,
      /(?:status|code|HTTP)[ :=]{1,3}50[234]\b|proxy error from/,
    ],
    "i",
  ),
  "no-endpoints":
    /no endpoints available|(?:not have|without) any active endpoint|MissingEndpoints|no healthy upstream/i,
  "no-file":
    /no such file or directory|\bENOENT|FileNotFound|cannot find the (?:file|path) specified|没有那个文件或目录/i,
  permission:
    /permission denied|operation not permitted|\bEACCES|\bEPERM\b|AccessDeniedException: \/|权限不够|权限被拒绝|不允许的操作/i,
  "read-only": /read-only file ?system|\bEROFS|只读文件系统/i,
  "no-space":
    /no space left|\bENOSPC|disk quota exceeded|not enough (?:free )?(?:disk )?space|disk (?:is )?full|设备上没有空间/i,
  "no-memory": /out of memory|cannot allocate memory|OutOfMemory|oom[- ]?kill|无法分配内存/i,
  "no-files": /too many open files|\bEMFILE|inotify.{0,60}(?:limit|no space left)|打开的文件过多/i,
  "no-pids": anyOf(
    [
      /(?:fork|clone|pthread_create)\b.{0,80}(?:resource temporarily unavailable|cannot allocate)/,
      /failed to create new OS thread|unable to create (?:new )?native thread|can(?:'t|not) fork/,
    ],
    "i",
  ),
  "address-in-use": anyOf(
    [
      /address (?:already )?in use|EADDRINUSE|only one usage of each socket address/,
      /port is already allocated|port \d+ (?:is|was) (?:already )?in use|地址已在使用/,
    ],
    "i",
  ),
  "exec-format": /exec format error|可执行文件格式错误|cannot execute binary file/i,
  "io-error":
    /input\/output error|stale (?:NFS )?file handle|transport endpoint is not connected|structure needs cleaning/i,
} satisfies Record<string, RegExp>;

/** Someone gave up waiting. It says nothing about why, so any other failure in the text is the inner one. */
const GAVE_UP = /deadline ?exceeded|timed out waiting|timeout expired|context canceled/i;

export type Failure = keyof typeof FAILURES | "gave-up";

/** The ways in which a peer turns out to be out of reach. */
export const UNREACHABLE: Failure[] = ["refused", "no-route", "timeout", "reset", "no-such-host", "no-dns"];

const ENTRIES = Object.entries(FAILURES) as [Failure, RegExp][];

/** Every failure that the text names, innermost first. Errors nest left to right, so that is the last one written. */
export function failuresIn(text: string, sketch = new Sketch(text)): Failure[] {
  const found: { failure: Failure; index: number }[] = [];
  for (const [failure, pattern] of ENTRIES) {
    const index = sketch.mayMatch(pattern) ? text.search(pattern) : -1;
    // A failed look-up ends in "timeout" or "refused", but of the DNS server, not of the peer.
    if (index >= 0) found.push({ failure, index: failure === "no-dns" ? text.length : index });
  }
  const failures = found.sort((a, b) => b.index - a.index).map(({ failure }) => failure);
  return GAVE_UP.test(text) ? [...failures, "gave-up"] : failures;
}
