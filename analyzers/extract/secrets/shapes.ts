import type { Sketch } from "../../search/sketch.ts";
import { matchesOf } from "../patterns.ts";
import type { SecretKind } from "./secret.ts";
import { type Span, spanAtEnd } from "./span.ts";
import { isHarmless } from "./values.ts";

/** Each pattern ends with the secret, which is its first group or else all of it. */
const SHAPES: [SecretKind, RegExp][] = [
  ["token", /eyJ(?<![\w-]eyJ)[\w-]{12,}(?:\.[\w-]*){0,4}/g],
  ["token", /[Bb]earer[ \t]{1,8}((?=[\w.~+/-]{0,40}[\d_]|[\w.~+/-]{20})[\w.~+/=*-]{6,})/g],
  ["token", /[Aa]uthorization[\\"':=[\s]{1,40}(?:Basic|[Bb]earer|[Tt]oken|ApiKey) {1,8}(?!token\b)([\w.~+/=*-]{4,})/g],
  // A bootstrap token. Its id, before the dot, is public.
  [
    "token",
    /\.(?<=(?<![\w./-])[a-z\d]{6}\.)((?=[a-z]{0,15}\d|(?<=(?:token[\s=:"']{1,40}|\d[a-z]{0,5})[a-z\d]{0,6}\.))[a-z\d]{16})(?![\w/-]|\.\w)/g,
  ],
  ["key", /Using certificate key:\s{1,200}([\da-f]{64})/g],
  ["token", /K10[\da-f]{64}::[\w.-]{1,40}:([^\s"']+)/g],
  [
    "token",
    /(?:gh[pousr]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|xox[abeprs]-[\w-]{10,}|xapp-\d-[\w-]{10,}|sha256~[\w-]{30,}|hv[sb]\.(?<!\w{4}\.)[\w-]{20,}|dckr_pat_[\w-]{20,}|npm_\w{36}|hf_[A-Za-z]{30,}|ya29\.[\w.-]{20,}|k8s-aws-v1\.[\w-]{20,}|(?:kubeconfig-[\w-]{1,30}|token-\w{5}):[a-z\d]{50,})/g,
  ],
  [
    "cloud-key",
    /(?:A[KS]IA[A-Z\d]{16}\b|AIza[\w-]{35}|LTAI[A-Za-z\d]{12,24}\b|AKID[A-Za-z\d]{32}|GOCSPX-[\w-]{20,}|do[opr]_v1_[\da-f]{64}|[sr]k_live_\w{16,}|sk-(?<!\wsk-)(?:(?:proj|ant)-[\w-]{20,}|[A-Za-z\d]{32,})|SG\.[\w-]{22}\.[\w-]{43})/g,
  ],
  ["token", /(?:hooks\.slack\.com\/services\/\w+\/\w+|discord\.com\/api\/webhooks\/\d+)\/([\w-]+)/g],
  ["token", /[?&](?:sig|(?:X-Amz-|X-Goog-)?Signature)=([\w%+/=-]{16,})/g],
  // The password may hold an `@`, so the host starts at the last one.
  [
    "url-credentials",
    /:\/\/[^\s:/"'@]{0,100}(?:@[\w.-]{1,60})?:(?!\d+[/?,])((?:(?!:\/\/)[^\s"']){1,200})(?=@(?!sha256)[\w[$<{])/g,
  ],
  ["url-credentials", /:\/\/([\w-]{20,200})(?=@(?!sha256)\w)/g],
  ["url-credentials", /[^\s"':](?=@(?:tcp|unix)\()(?<=\w:([^\s"':]{1,100}))/g],
  [
    "password",
    /(?:(?:mysql\w{0,5}|mariadb)(?= -)(?! -[nc] )[^\n|;]{0,120}? -p|(?:sshpass|sealos|(?:docker|podman|nerdctl|registry|oc) login|mongo(?:sh)?(?= -))\b[^\n|;]{0,120}? -p |redis-cli\b[^\n|;]{0,120}? -a )["']?([^\s"'-][^\s"']*)/g,
  ],
  ["password", / (?:-u ?|--user[ =]|--creds[ =])["']?(?!system:|\d+:\d)[\w.@-]{1,60}:([^\s"']+)/g],
  ["password", /(?:IDENTIFIED|identified)(?: \w+ \w+)? (?:BY|by) '([^'\n]{1,200})/g],
  ["password", /echo (?:-n )?["']?([^\s"'$]+)(?=["']? ?\| ?[^\n|]{0,120}--password-stdin)/g],
  ["password", /htpasswd -\w*b\w* (?:\S+ ){1,2}["']?([^\s"'|>]+)(?=["']?[ \t]*(?:[\n|>]|$))/g],
  // The API server quotes the value that it refuses.
  ["password", /(?:[Pp]assword|PASSWORD|[Tt]oken)\]?: Invalid value: \\?"([^"\\\n]{1,200})/g],
  ["token", /:25000\/(\w{32})/g],
  ["password", /<[Pp]assword>([^<\n]{1,200})(?=<\/)/g],
  [
    "password",
    /(?:[Pp]assword (?:is|was) |密码[是为]? ?)["'`]?((?=[A-Za-z]{0,40}[\d@#$%!])[\w@#$%!^&*.+-]{3,80}[\w@#$%!^&*])/g,
  ],
  ["secret-data", /--from-literal[= ](?<!(?:configmap|cm) [^\n]{0,300})["']?[\w.-]{1,80}=["']?([^\s"']+)/g],
  // What a command that prints one value of a Secret printed.
  [
    "secret-data",
    /get secrets?\b(?=[^\n]{0,300}\n)[^\n]*?(?:jsonpath|template)[^\n]*\n\s{0,200}(?!```)([^\s:[\]]{4,200}?)(?=\[?(?:root|ubuntu)@[\w-]+[: ]|\[\w+@|%?[ \t]*(?:\n|$))/g,
  ],
];

/** Secrets that are known by their own shape, or by the words around them. */
export function* byShape(text: string, sketch: Sketch): Generator<Span> {
  for (const [kind, pattern] of SHAPES) {
    if (!sketch.mayMatch(pattern)) continue;
    for (const match of matchesOf(pattern, text)) {
      const value = match[1] ?? match[0];
      if (!isHarmless(value.slice(0, 200))) yield spanAtEnd(match, value, kind);
    }
  }
}
