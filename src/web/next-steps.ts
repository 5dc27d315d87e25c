import { whyNotHeal } from "../app/connections/changes.js";
import type { GapOutlook, Outlook } from "../app/runs/outlook.js";
import type { ResultDetail } from "../app/runs/results.js";
import { list } from "../core/prose.js";
import type { MemoryEntry } from "../proposals/memory.js";
import type { Proposal } from "../proposals/proposal.js";
import { adviceOn, type Party } from "../reports/advice.js";
import { suiteName } from "../reports/score.js";
import type { RunRecord } from "../runs/run.js";
import { lessonPath, tablePath, withQuery } from "./paths.js";
import type { MemberVisit } from "./route.js";

/** A link, or with `post` a button that sends those fields. */
interface Offer {
  readonly label: string;
  readonly to: string;
  readonly post?: Readonly<Record<string, string>>;
  readonly main?: boolean;
}

export interface NextStep {
  readonly who: string;
  readonly what: string;
  /** What has become of a gap's proposal. */
  readonly status?: string;
  readonly offers: readonly Offer[];
}

/** Words who acts on one question, and offers this visitor only what they can do now. */
export class NextSteps {
  readonly #isOwner: boolean;
  readonly #owner: string;

  constructor(
    readonly visit: MemberVisit,
    readonly record: RunRecord,
    readonly detail: ResultDetail,
    readonly outlook: Outlook,
  ) {
    const { role, owner } = visit.visitor.membership;
    this.#isOwner = role === "owner";
    this.#owner = owner.includes("@") ? `${owner}, the workspace's owner` : "The workspace's owner";
  }

  /** Undefined for a checked pass, and for the catalog's fault. */
  get overall(): NextStep | undefined {
    const { inSuite, diagnosedIn } = this.outlook;
    if (diagnosedIn) {
      const offers = [{ label: "See the cause", to: `/ask/${diagnosedIn}`, main: true }, ...this.#edit()];
      return { who: this.#who("suite"), what: "See its cause, and give the question an expected query.", offers };
    }
    const advice = adviceOn(this.detail);
    if (!advice) return undefined;
    const { party, step: what } = advice;
    if (party === "suite" && inSuite === "changed")
      return this.#runAgain("Its expected answer has been changed since this run.", []);
    const who = this.#who(party);
    if (this.record.suite === null && this.detail.verdict === "pass")
      return { who, what: "If the answer is wrong, mark it so. If it is right, keep it in a suite.", offers: [] };
    if (this.record.suite === null && this.detail.diagnosis?.cause === "asked-back")
      return { who, what: "Reply to what it asked, and it goes on.", offers: [] };
    if (party === "suite") return { who, what, offers: this.#forKeeper() };
    return party === "agent" ? this.#forAgent(what) : { who, what, offers: this.#forOutage() };
  }

  /** One for each gap. */
  get forGaps(): NextStep[] {
    return this.outlook.gaps.map((gap) => this.#forGap(gap));
  }

  #forGap({ gap, owners, obstacle, lastProposal }: GapOutlook): NextStep {
    const who = owners?.length
      ? `${list(owners)}, who ${owners.length > 1 ? "own" : "owns"} ${gap.table}`
      : owners
        ? `Someone who knows ${gap.table}, which has no owner`
        : `The owner of ${gap.table}, whose name could not be read from the catalog`;
    switch (obstacle?.kind) {
      case "waiting":
        return waiting(who, obstacle.proposal);
      case "closed":
        return this.#closed(obstacle.proposal);
      case "muted":
      case "turned-down":
        return refused(who, obstacle.kind, obstacle.entry);
      case "disputed": {
        const what = "The suite's expected queries disagree about it, so no fix is drafted. Make them agree.";
        return { who: this.#who("suite"), what, offers: this.#edit() };
      }
      case "gone":
        return this.#runAgain("This run no longer shows the gap.", []);
    }
    const table = { label: `See ${gap.table}`, to: tablePath(gap.table) };
    if (gap.finding.kind === "owner") {
      const what = "This did not cause the failure. An owner is asked for once a question about the table needs one.";
      return owners?.length
        ? { who: "Nobody", what: `${gap.table} now belongs to ${list(owners)}.`, offers: [] }
        : { who, what, offers: owners ? [table] : [] };
    }
    if (gap.finding.kind === "drift" && this.visit.workspace.catalog.location)
      return { who, what: "Have the catalog ingest the table again. Only that changes its schema.", offers: [] };
    return this.#undrafted(who, lastProposal);
  }

  #undrafted(who: string, last: Proposal | undefined): NextStep {
    const replaced = this.#hasWarehouse && whyNotHeal(this.visit.workspace, this.record);
    if (replaced) return this.#runAgain(replaced.problem, []);
    const label = this.record.suite === null ? "Draft a fix" : "Draft fixes";
    const canDraft = this.#isOwner && this.#hasWarehouse;
    const offers = [
      ...(canDraft ? [{ label, to: `/runs/${this.record.id}/heal`, post: {}, main: true }] : []),
      ...(last ? [{ label: "See the last proposal", to: `/review/${last.id}` }] : []),
    ];
    const what = last ? `${endOf(last)} Draft another.` : "Draft a fix. Nothing is written until it is approved.";
    const drafter = this.#isOwner ? "You" : this.#owner;
    return { who: `${drafter}, for the draft. ${who}, for the review`, what, status: last?.status, offers };
  }

  #closed({ id, status, decidedBy, proof }: Proposal): NextStep {
    const receipt = { label: "See the receipt", to: `/review/${id}` };
    if (status !== "applied") {
      const what = status === "approved" ? "A fix is approved, and is not written yet." : "A fix is being taken back.";
      return { who: "Nobody, for now", what, status, offers: [receipt] };
    }
    const rerun = proof?.results.find(
      ({ id, question }) => question === this.detail.question && (!this.detail.earlier || id === this.detail.id),
    );
    const proven = rerun ? ` In its proof this question ${rerun.verdict === "pass" ? "passed" : "did not pass"}.` : "";
    const said = `A fix that ${decidedBy} approved has been applied since this run.${proven}`;
    return { ...this.#runAgain(said, [receipt]), status };
  }

  #runAgain(because: string, more: readonly Offer[]): NextStep {
    const step = this.record.suite === null ? "Ask it again" : "Run the suite again";
    return { who: this.#who("workspace"), what: `${because} ${step}.`, offers: [...this.#again(), ...more] };
  }

  #forAgent(step: string): NextStep {
    const { id, source, model } = this.record;
    const report = { label: "Download a report for them", to: `/runs/${id}/report` };
    if (source.kind !== "model") return { who: this.#who("agent"), what: step, offers: [report] };
    // The built-in agent has no maintainer here, and only its model can be chosen.
    const what =
      model === null
        ? "The built-in agent has no model, and follows simple rules. Connect a model, or your own agent."
        : `The built-in agent did this with ${model}. Try a stronger model, or connect your own agent.`;
    const isModel = this.detail.diagnosis?.cause !== "left-out-of-context";
    const offers = isModel ? this.#settings("Choose a model", "#model") : [];
    return { who: this.#who("workspace"), what: isModel ? what : step, offers };
  }

  #forKeeper(): Offer[] {
    const { suite } = this.outlook;
    const { holdout, verdict, diagnosis, expectedSql } = this.detail;
    if (!this.#isOwner) return [];
    if (holdout && verdict === "fail" && !diagnosis)
      return suite ? [{ label: "Add an open question", to: `/suites/${suite.id}/question` }] : [];
    if (this.record.suite !== null || diagnosis?.fault !== "suite") return this.#edit();
    return [{ label: "Correct it and ask again", to: withQuery("/ask", { again: expectedSql[0] && this.record.id }) }];
  }

  #forOutage(): Offer[] {
    const { id, suite } = this.record;
    const test = this.detail.notAsked ? [] : this.#settings("Test the connections", "");
    return [...(suite === null ? this.#again() : [{ label: "Go to the run", to: `/runs/${id}` }]), ...test];
  }

  #who(party: Party): string {
    const { suite, model, agent } = this.record;
    if (party === "agent") return `The maintainer of the agent, ${model ?? agent}`;
    if (party === "workspace" || suite === null) return this.#isOwner ? "You, as the workspace's owner" : this.#owner;
    if (!this.outlook.suite) return `The keeper of the suite ${suiteName(suite)}, which is not stored here`;
    return this.#isOwner ? "You, as the suite's keeper" : `${this.#owner}, who keeps the suite`;
  }

  get #hasWarehouse(): boolean {
    return this.visit.workspace.settings.warehouse !== undefined;
  }

  #edit(): Offer[] {
    const { suite, inSuite } = this.outlook;
    const to = suite && inSuite && withQuery(`/suites/${suite.id}/question`, { id: this.detail.id });
    return to && this.#isOwner ? [{ label: "Edit the question", to }] : [];
  }

  #again(): Offer[] {
    const { suite } = this.outlook;
    const { question, expectedSql } = this.detail;
    if (!this.#isOwner || !this.#hasWarehouse) return [];
    const turn = (this.detail.follows ?? this.record.soFar) && { again: this.record.id };
    if (this.record.suite === null)
      return [{ label: "Ask it again", to: "/ask", post: { question, sql: expectedSql[0] ?? "", ...turn } }];
    return suite?.canRun ? [{ label: "Run the suite again", to: `/suites/${suite.id}/run`, post: {} }] : [];
  }

  #settings(label: string, part: string): Offer[] {
    // The operator's connections are in a file, so their page can test them and no more.
    const isFixed = part !== "" && this.visit.workspace.audience !== "member";
    return this.#isOwner && !isFixed ? [{ label, to: `/settings${part}` }] : [];
  }
}

function waiting(who: string, { id, status }: Proposal): NextStep {
  const [what, label] =
    status === "asking"
      ? ["The data cannot tell what to write, so a question is waiting for their answer.", "Answer the question"]
      : ["A fix is drafted, and is waiting for review.", "Review the fix"];
  const to = `/review/${id}${status === "asking" ? "/answer" : ""}`;
  return { who, what, status, offers: [{ label, to, main: true }] };
}

function refused(who: string, how: "muted" | "turned-down", { id, actor, reason }: MemoryEntry): NextStep {
  const said =
    how === "muted"
      ? `${actor} wants no more drafts for it: “${reason}”`
      : `${actor} rejected its only fix: “${reason}”`;
  return {
    who,
    what: `${said}. If the catalog does lack this, retire that entry of the memory, and it can be drafted again.`,
    status: how === "muted" ? "muted" : "rejected",
    offers: [{ label: "See it in the memory", to: lessonPath(id) }],
  };
}

function endOf({ status, decidedBy, reason }: Proposal): string {
  if (status === "rejected" || status === "reverted")
    return `${decidedBy} ${status} the last fix${reason ? `: “${reason}”` : ""}.`;
  return status === "applied"
    ? "A fix was applied before this run, and was not enough."
    : "The last draft was overtaken by a change to the catalog.";
}
