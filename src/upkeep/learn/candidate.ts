import type { Claim } from "../../claims/claim.js";

/** A claim that the data or trusted SQL shows, before it is ranked and worded. */
export interface Candidate {
  readonly claim: Claim;
  /** Sentences for the reviewer. They hold no query's text and no value of a withheld column. */
  readonly evidence: readonly string[];
  /** Where it comes from SQL: the distinct queries that follow it, and those that could have and do not. */
  readonly support?: { readonly follow: number; readonly against: number };
  /** The evidence points to it and does not show it, so the owner is asked whether it is so. */
  readonly isDoubtful?: boolean | undefined;
  /** From 0 to 1: how likely it is to be true and to keep a query from going wrong. By default, its kind's. */
  readonly strength?: number;
}
