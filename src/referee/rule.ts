import type { Catalog } from "../catalog/catalog.js";
import type { TableSchema } from "../core/schema.js";
import type { GapTarget } from "../core/subject.js";
import type { Privacy } from "../privacy/privacy.js";
import type { Analysis } from "../sql/analyse.js";
import type { Edit, Editor } from "../sql/edit.js";
import type { Parser } from "../sql/parser.js";
import type { Finding } from "./diagnosis.js";
import type { Phrase } from "./phrases.js";
import type { Probes } from "./probes.js";

/** One failure, as the rules see it. */
export interface Case {
  readonly question: string;
  /** The question's words that no name, value or term accounts for. */
  readonly phrases: readonly Phrase[];
  readonly agent: Analysis;
  /** The engine refused the agent's SQL. */
  readonly invalid: boolean;
  readonly assumptions: readonly string[];
  /** Undefined without an expected query, or with one that cannot be parsed. */
  readonly expected: Analysis | undefined;
  /** Whether there is an expected result to try a change against. */
  readonly checkable: boolean;
  /** The factor by which the agent's result is larger than the expected one. */
  readonly factor: number | undefined;
  /** The text that the agent saw. Null where that is not known. */
  readonly context: string | null;
  readonly catalog: Catalog;
  /** The warehouse's own tables. */
  readonly schema: readonly TableSchema[];
  readonly probes: Probes;
  readonly privacy: Privacy;
  readonly parser: Parser;
  /** Edits the agent's query. */
  readonly editor: Editor;
}

/** A gap that may explain the failure. The referee decides. */
export interface Suspect {
  readonly target: GapTarget;
  readonly finding: Finding;
  /** Completes a sentence: "the description of t.c does not give its values". */
  readonly lack: string;
  readonly evidence: readonly string[];
  /** The smallest change to the agent's SQL that knowing the fact would bring, and its name: "'Blue' for 'blue'". */
  readonly experiment?: { readonly edit: Edit; readonly change: string } | undefined;
  /** The evidence shows a gap even if no experiment gives the expected result. */
  readonly evident: boolean;
  /** The catalog's text, or a name, that already gives the fact. Then it is no gap. */
  readonly statedIn?: string | undefined;
}

export interface Rule {
  /** Names its source file, its tests and its entry in the docs. Stored with gaps and memory, so it never changes. */
  readonly id: string;
  /** `causes` is empty for all but a rule that is `besideCauses`. */
  find(failure: Case, causes: readonly GapTarget[]): Promise<Suspect[]> | Suspect[];
  /** Never a cause itself. It runs last, and only when other rules have found a gap. */
  readonly besideCauses?: true;
}

export function experiment(edit: Edit | undefined, change: string): Suspect["experiment"] {
  return edit && edit.length > 0 ? { edit, change } : undefined;
}
