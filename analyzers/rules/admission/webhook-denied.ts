import { anyOf, code, defineRule, hinted, linesIn, lineWith, look, sh } from "../kit.ts";
import { NOTHING_CREATED, type Refused, refusals } from "./common/refused.ts";

const DENIED = anyOf(
  [
    /webhook "([^"]+)" denied the request|ValidatingAdmissionPolicy '([^']+)'.{0,200}denied request/,
    /was blocked due to the following policies/,
  ],
  "i",
);

export default defineRule<Refused>({
  id: "admission.webhook-denied",
  kind: "cause",
  meaning: { en: "A webhook or admission policy refuses the object.", zh: "准入 webhook 或准入策略拒绝了该对象。" },
  explains: { ...NOTHING_CREATED, "manifest.immutable": "related", "helm.ownership": "related" },

  *find(snapshot) {
    // Kyverno puts the policy and its reason on lines of their own.
    const heading = lineWith(snapshot, /blocked due to the following policies:?$/)?.at;
    const below = heading ? linesIn(snapshot.blocks).filter(({ number }) => number > heading.number) : [];
    for (const sighting of refusals(snapshot, { says: DENIED })) {
      yield { ...sighting, evidence: [sighting.error, ...below.slice(0, 2).map((at) => ({ at }))] };
    }
  },

  hints: hinted.inCluster([
    { says: /rejecting admission review/ },
    {
      says: /denied the request|denied by (?:\w+ )?(?:policy|gatekeeper|kyverno|autogke)|Warden (?:constraints|rejected)/i,
    },
  ]),

  advise({ error }) {
    const [, webhook, policy] = DENIED.exec(error.text) ?? [];
    const name = (webhook ?? policy) ? ` ${code(webhook ?? policy ?? "")}` : "";
    const reason = /denied (?:the )?request:? (.{3,})/.exec(error.text)?.[1];
    return {
      title: { en: `the admission check${name} refuses the object`, zh: `准入检查${name}拒绝了这个对象` },
      text: {
        en: `The check works, and says no${reason ? `: ${code(reason, 240)}` : ""}. Change the object to satisfy it, or ask whoever owns the policy for an exception.`,
        zh: `这项检查本身工作正常，是它主动拒绝的${reason ? `：${code(reason, 240)}` : ""}。请按要求修改对象，或向策略的负责人申请例外。`,
      },
      commands: [
        look(
          policy
            ? sh`kubectl get validatingadmissionpolicies`
            : sh`kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations`,
          {
            en: "Who set up the check",
            zh: "查看这项检查来自哪个组件",
          },
        ),
      ],
    };
  },
});
