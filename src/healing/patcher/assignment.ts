import type { Catalog } from "../../catalog/catalog.js";
import type { Step } from "../../core/errors.js";
import type { Dialect } from "../../core/schema.js";
import type { Model } from "../../models/model.js";
import type { MemoryEntry } from "../../proposals/memory.js";
import type { Draft } from "../../proposals/proposal.js";
import type { Recall } from "../../proposals/recall.js";
import type { Finding, Gap } from "../../referee/diagnosis.js";
import type { Asked, Guards } from "../guards/guards.js";

export interface Assignment {
  readonly gap: Gap;
  readonly finding: Finding;
  readonly evidence: readonly string[];
  readonly questions: readonly Asked[];
  /** The gap is behind their passes. */
  readonly passed?: boolean;
  readonly recall: Recall;
  /** Earlier drafts whose trials failed, and what each showed. */
  readonly tried: readonly { readonly text: string; readonly lesson: string }[];
}

export type Patch = Pick<
  Draft,
  "changes" | "claims" | "reasoning" | "confidence" | "model" | "author" | "wording" | "ask" | "memory"
> &
  Partial<Pick<Draft, "evidence">>;

export interface NoDraft {
  /** Undefined where there is simply nothing to draft. */
  readonly problem: string | undefined;
  readonly step?: Step | undefined;
  /** The entry of the memory because of which there is to be none. */
  readonly barredBy?: MemoryEntry;
}

export type Drafted = Patch | NoDraft;

export interface PatcherSetup {
  readonly catalog: Catalog;
  readonly model: Model | null;
  readonly guards: Guards;
  readonly dialect: Dialect;
}
