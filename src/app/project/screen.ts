import type { Catalog } from "../../catalog/catalog.js";
import type { Target } from "../../core/names.js";
import type { JsonValue } from "../../core/values.js";
import { MASK } from "../../privacy/contents.js";
import type { Hindsight } from "../../privacy/privacy.js";
import type { ProofResult } from "../../proposals/outcomes.js";
import type { Proposal } from "../../proposals/proposal.js";
import type { Finding, Gap } from "../../referee/diagnosis.js";
import type { Attempt, Preview, Result } from "../../runs/attempt/attempt.js";
import { assembleRun, type Run } from "../../runs/run.js";
import type { Question } from "../../suites/question.js";
import { type NowPersonal, nowPersonal } from "../review/since-drafted/now-personal.js";
import { viewQuestion } from "../review/view-question.js";
import { PastDiagnoses } from "./past-diagnoses.js";
import { holdsRecords, isProposal, PastValues } from "./past-values.js";
import type { Workspace } from "./workspace.js";

const OTHER_VALUE = "The value is not the expected one.";

type Read = () => Promise<Catalog>;

/** It needs no warehouse. A server passes its own `read`, which keeps a far catalog for a while. */
export async function openScreen(workspace: Workspace, read?: Read): Promise<Screen> {
  const personal = await nowPersonal(workspace, read);
  return new Screen(workspace, personal, await PastValues.of(workspace, personal));
}

/** Every page and reply leaves through here. The catalog is read only if it has a proposal, a lesson or a diagnosis in it. */
export async function screened<T>(workspace: Workspace, shown: T, read?: Read): Promise<T> {
  return holdsRecords(shown) ? (await openScreen(workspace, read)).records(shown) : shown;
}

/** Takes out of what was stored the values of columns that have become personal since. What it gives is only for showing. */
export class Screen {
  readonly #workspace: Workspace;
  readonly #catalog: Catalog | undefined;
  readonly #today: Hindsight;
  readonly #past: PastValues;
  readonly #diagnoses: PastDiagnoses;

  constructor(
    workspace: Workspace,
    readonly personal: NowPersonal,
    past: PastValues,
  ) {
    this.#workspace = workspace;
    this.#catalog = personal.catalog;
    this.#today = personal.hindsight;
    this.#past = past;
    this.#diagnoses = new PastDiagnoses(personal);
  }

  /** Screens the proposals, lessons, diagnoses and audit entries in it, at any depth. What is sealed stays as it is in the store. */
  records<T>(shown: T): T {
    return this.#past.hide(shown, (record) =>
      isProposal(record) ? this.#withoutEvidence(this.#withoutCells(record)) : this.#diagnoses.hide(record),
    );
  }

  async run(run: Run): Promise<Run> {
    const attempts = new Map(run.results.map((result) => [result.id, result.attempts]));
    const { results, gaps, causes } = assembleRun(
      run,
      await this.#workspace.runs.questions(run.id),
      ({ id, question, sql }) => (attempts.get(id) ?? []).map((attempt) => this.#attempt(attempt, question, sql)),
    );
    return { ...run, results, gaps, causes };
  }

  result<R extends Result & { readonly contextText?: string | null }>(result: R, expectedSql: Question["sql"]): R {
    const attempts = result.attempts.map((attempt) => this.#attempt(attempt, result.question, expectedSql));
    const seen = result.contextText && { contextText: this.#past.inContext(result.contextText) };
    return { ...this.#attempt(result, result.question, expectedSql), attempts, ...seen };
  }

  /** A proof keeps no rows, but where a rerun gave one wrong cell, its reason quotes both. */
  #withoutCells(proposal: Proposal): Proposal {
    const { proof } = proposal;
    const quotes = ({ verdict, sql }: ProofResult): boolean =>
      verdict === "fail" && sql !== null && this.#today.personalIn(sql, [""]).includes(true);
    if (!proof?.results.some(quotes)) return proposal;
    const results = proof.results.map((one) => (quotes(one) ? { ...one, reason: OTHER_VALUE, diagnosis: null } : one));
    return { ...proposal, proof: { ...proof, results } };
  }

  /** An impact review's evidence holds only names. */
  #withoutEvidence(proposal: Proposal): Proposal {
    const { kind, gap, ask, evidence, reasoning } = proposal;
    if (kind === "impact" || !this.#today.isPersonal(gap)) return proposal;
    const asked = ask && viewQuestion(this.#workspace, this.#catalog, proposal, ask, []);
    return {
      ...proposal,
      evidence: this.#withheld(evidence),
      reasoning: kind !== "incident" && reasoning ? "It is withheld with the evidence." : reasoning,
      claims: [],
      ask: ask && asked?.withheld ? { ...ask, question: asked.question, form: asked.form } : ask,
    };
  }

  gap<G extends Target & Pick<Gap, "evidence">>(gap: G): G {
    return this.#today.isPersonal(gap) ? { ...gap, evidence: this.#withheld(gap.evidence) } : gap;
  }

  #withheld(evidence: readonly string[]): string[] {
    const why = this.#catalog ? "since it is about personal data" : "until the catalog can be read again";
    return evidence.length > 0 ? [`The evidence is withheld, ${why}.`] : [];
  }

  #attempt<A extends Attempt>(attempt: A, question: string, expectedSql: Question["sql"]): A {
    const { sql, result, expected, difference, diagnosis, steps } = attempt;
    let hasMasked = false;
    const maskOf = (preview: Preview | null, queries: readonly string[]) => {
      const hidden = queries.map((query) => (preview ? this.#today.personalIn(query, preview.columns) : []));
      return (row: readonly JsonValue[]): JsonValue[] =>
        row.map((cell, i) => {
          if (cell === null || cell === MASK || !hidden.some((columns) => columns[i])) return cell;
          hasMasked = true;
          return MASK;
        });
    };
    const own = maskOf(result, [sql ?? ""]);
    // Rows that the suite gives have no origin of their own, so they are masked as the agent's are.
    const wanted = expectedSql.length > 0 ? maskOf(expected, expectedSql) : own;
    const examples = difference?.examples.map((pair) => ({
      expected: pair.expected && wanted(pair.expected),
      actual: pair.actual && own(pair.actual),
    }));
    const screened = {
      ...attempt,
      ...(steps && { steps: this.#today.steps(steps, question) }),
      result: result && { ...result, rows: result.rows.map(own) },
      expected: expected && { ...expected, rows: expected.rows.map(wanted) },
      difference: difference && { ...difference, examples },
      diagnosis: diagnosis && {
        ...this.#diagnoses.hide(diagnosis),
        gaps: diagnosis.gaps.map((gap) => this.#found(gap)),
      },
      ...(attempt.lookedUp && { lookedUp: attempt.lookedUp.map((gap) => ({ ...gap, ...this.#found(gap) })) }),
    };
    // Where each side is one cell, the reason quotes both.
    const quotes = hasMasked && [result, expected].every((side) => side?.rowCount === 1 && side.columns.length === 1);
    const reason = OTHER_VALUE;
    if (!quotes) return screened;
    const repeats = screened.diagnosis?.reason.includes(attempt.reason);
    return { ...screened, reason, diagnosis: repeats ? { ...screened.diagnosis, reason } : screened.diagnosis };
  }

  /** Of a finding, only its kind is ever shown, and the rest may hold values. */
  #found(gap: Gap): Gap {
    const screened = this.gap(gap);
    const { table, column, finding } = gap;
    return screened === gap ? gap : { ...screened, finding: { kind: finding.kind, table, column } as Finding };
  }
}
