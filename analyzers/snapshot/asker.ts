import type { Line } from "../extract/paste.ts";
import { anyOf } from "../extract/patterns.ts";
import { Sketch } from "../search/sketch.ts";
import type { Located } from "./objects.ts";

const TROUBLE = anyOf(
  [
    /\b(?:fail(?!ureThreshold|urePolicy|over)\w*|errors?|stuck|hang\w*|crash\w*|broken?|cannot|unable|never|wrong|problems?|trouble|missing|refus\w+|reject\w*|denied)\b/,
    /\b(?:time[sd]? ?out|timing out|pending|unreachable|no longer|stopped|dies|dying|keeps? \w+ing|forever|no luck|without end)\b/,
    /\b(?:not (?:\w+ing|work|ready|come|start|show|reach|get|able)|no \w+ (?:pods?|is|are|shows?)|nothing|where (?:is|are))\b/,
    /n't\b(?! (?:know|remember|want|mind|need|think|understand|sure))|\b(?:does|do|will) not[.!]/,
    /\b(?:(?:stays?|sits?|remains?) (?:there|in|at|on|like|empty|unknown|false|unbound)|instead of|(?:get|got|gets|creates|has) no|any (?:ideas?|hints?|clues?))\b/,
    /\b(?:it restarts|(?:have|has) no internet|gives (?:a )?[45]\d\d|flood\w*|spam\w*|over and over|disappear\w*|vanish\w*|goes down|went down|is down|how (?:do I|to|can I) (?:fix|solve|debug|resolve))\b/,
    /\b(?:what (?:do|did) you see instead|describe the bug|bug description|what happened|(?:actual|current) behaviou?r|steps to reproduce)\b/,
    /失败|报错|错误|异常|不起来|起不来|不了|不上|不通|不到|无法|不能|不动|不往下|不出来|卡[在住这]|停在|一直|总是|超时|挂了|挂掉|没成功|不成功|不行|(?<!没有?|没什么|没啥)问题|不正常|没完|为(?:什么|啥)(?:还|会|没|不)/,
    /没有?生效|没反应|没有?起来|怎么(?:办|解决|处理|回事|排查)|如何(?:解决|处理|排查)|求助|啥情况|什么原因/,
  ],
  "i",
);

/** The asker says in so many words that nothing needs mending. */
const NO_FAULT = anyOf(
  [
    /\/kind (?:feature|documentation|cleanup)|\bis your feature request|\bfeature request:|what would you like to be added/,
    /^\W{0,4}(?:feature request\b|proposal\b|motivation$|(?:feature|enhancement|suggestion|idea|rfe|feat)\W{0,2}[:\]])/,
    /\bno help needed|\bsharing (?:a|my|the|this) (?:fix|tip|solution)/,
    /\b(?:just|only) (?:curious|wondering|sharing|checking)|\bout of curiosity/,
    /\b(?:small|minor) suggestion|\b(?:a|wording|small|minor) nit\b|\bpurely cosmetic|^cosmetic:/,
    /\b(?:all|works|working) as (?:intended|expected)[.:!]/,
    /\b(?:yet|but) it (?:still )?works(?: fine| anyway)?[.,!]/,
    /\b(?:finishes|works|runs|behaves) as it should/,
    /\bnothing is (?:wrong|broken|failing)|\bnot (?:seeing|having|hitting) (?:it|this|any)|\bfalse (?:alarms?|positives?)\b/,
    /\bfor (?:my|our|an?|the) (?:notes|runbook|exam|talk|blog|course notes)/,
    /\b(?:how (?:do|can|would|to|should)|want(?: to| an?)?|like to|need an?|should we)\b.{0,30}\b(?:alert|simulate|provoke|trigger an?|monitor)\b/,
    /\bwhat(?:'s| is) the difference between|\b(?:it(?:'s| is)|this is|now) (?:fixed|solved|resolved)\b(?! by)|\bnever ?mind\b/,
    /学习笔记|整理了.{0,30}笔记|供大家参考|分享一[下份个]|是误报|仅供参考|已解决|已经解决|有什么区别|有啥区别|有什么不同|面试|只是好奇|如何模拟|怎么模拟|怎么(?:配置?|设置?)告警|功能(?:建议|需求|请求)/,
  ],
  "i",
);

/** It is over, unless they go on to say that something else is not. */
const MENDED = anyOf(
  [
    /\b(?:that|this) (?:fixed|solved|did) it\b/,
    /\b(?:fyi|for the record|for posterity|in case it helps)\b.{0,40}\b(?:I|we)(?:'ve| have)? (?:fixed|solved|resolved)\b/,
    /\b(?:it|everything|all) (?:works|is working|is fine|good) now|\bworks now\b/,
    /\bno longer reproduce\b/,
    /(?:^|[，。 ])(?:好了|搞定了?|可以了|解决了)(?:[，。！ ]|$)|就正常了.{0,6}(?:谢|感谢)/,
    /^#* ?(?:release (?:notes|v?\d)|changelog|what's changed)/,
  ],
  "i",
);
const GOES_ON =
  /\b(?:but|however|still|except|though|why|now (?:I|we|it) (?:get|see|say)s?)\b|[?？]|但|不过|可是|还是|又/i;

const ALL_WORKS = anyOf(
  [
    /\b(?:everything|all|the cluster|it all) (?:else )?(?:seems to |still )?(?:works|is working|runs|(?:is|looks|seems) (?:fine|ok|healthy))\b/,
    /(?:用着|使用|运行|功能|集群)(?:起来|上|都|一切|也)?(?:没什么问题|没有?问题|正常)|不影响(?:使用|功能)/,
  ],
  "i",
);
const WONDERS_IF_IT_MATTERS = anyOf(
  [
    /\b(?:is (?:this|that|it) (?:normal|expected|harmless|a concern)|(?:safely )?ignore|should I (?:worry|care|be (?:worried|concerned)))\b/,
    /正常[吗么]|(?:可以|能)忽略|有(?:什么|没有)?影响|要紧吗/,
  ],
  "i",
);

const ASKS_HOW = anyOf(
  [
    /\b(?:how (?:do|can|should|would) (?:I|we|you)|how to|is (?:it possible|there a way)|can (?:I|we))\b(?! (?:fix|solve|debug|resolve|troubleshoot|get rid))/,
    /(?:怎么|如何|怎样)(?!办|解决|处理|回事|排查|修)/,
  ],
  "i",
);

/** A wish may stand beside a real fault, so it only discounts what the asker's own words name. */
const WISH = anyOf(
  [
    /\bproposal:|\bwould be (?:nice|great|good|useful|helpful|handy)|\b(?:please|could you|can we|let's) (?:add|support|expose|document)\b/,
    /\bI(?:'d| would) (?:like|love) (?:to see|to have|an? )|\b(?:docs?|documentation|readme|ui|dashboard) should\b/,
    /希望(?:能|可以|增加|支持|加)|建议(?:增加|支持|添加|加)|应该(?:把|支持|显示|加上)|能(?:否|不能)(?:增加|支持|加)|是否(?:可以)?支持/,
  ],
  "i",
);

/** Longer prose is not a question, and would only cost time. */
const MOST_LINES = 300;

/** What the person says around the output. */
export class Asker {
  private readonly lines: Line[];
  private readonly sketch: Sketch;
  /** They say that something does not work. */
  readonly complaint: Located | undefined;
  /** They ask how-to, request a feature or share a fix, so an error that they name is no fault. */
  readonly hasNoFault: boolean;
  /** They want to know how to do something, which is no sign that it is broken. */
  readonly asksHow: boolean;
  /** They say that all works, and only wonder about some lines. */
  readonly isContent: boolean;

  constructor(prose: Line[], showsState: boolean) {
    this.lines = prose.slice(0, MOST_LINES);
    this.sketch = new Sketch(...this.lines.map(({ text }) => text));
    this.complaint = this.says(TROUBLE);
    this.isContent = Boolean(this.says(ALL_WORKS) && this.says(WONDERS_IF_IT_MATTERS));
    this.asksHow = this.says(ASKS_HOW) !== undefined;
    this.hasNoFault = Boolean(
      this.says(NO_FAULT) ?? (this.says(MENDED) && !this.says(GOES_ON) ? true : !showsState && this.says(WISH)),
    );
  }

  /** The first sentence of theirs that matches. */
  says(pattern: RegExp): Located | undefined {
    const at = this.sketch.mayMatch(pattern) ? this.lines.find((line) => pattern.test(line.text)) : undefined;
    return at && { at };
  }

  mentions(word: string): boolean {
    return this.lines.some((line) => line.text.includes(word));
  }
}
