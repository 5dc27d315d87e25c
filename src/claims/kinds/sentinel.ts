import { unique } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import { list } from "../../core/prose.js";
import type { ColumnRef } from "../../sql/atoms/term.js";
import { type Literal, showLiteral } from "../../sql/quoting.js";
import type { FormRow } from "../form.js";
import { type ClaimKind, countWhere } from "../kind.js";
import { listedValues } from "../listed-values.js";
import { rowsSql } from "../rows.js";
import { hasValue, sameValue } from "../text.js";

/** Some values of a column are markers, and no measurements. */
export interface SentinelClaim extends ColumnRef {
  readonly kind: "sentinel";
  readonly markers: readonly Literal[];
  /** A question about missing values was answered with them. Otherwise what they stand for is not known. */
  readonly missing: boolean;
  /** What an owner says that some of them stand for, by their value. */
  readonly standFor?: readonly { readonly value: string; readonly meaning: string }[];
}

const STATED =
  /\b(missing|unknown|not|no|none|never|neither|marks?|marker|means?|placeholder|sentinel|stands? (in )?for|exclude|ignore|le(aves?|aving|ft)\b.{0,40}\bout)\b/i;

export const sentinel: ClaimKind<SentinelClaim> = {
  lack: (claim) => `nothing says which values of ${targetName(claim)} are only markers`,

  say({ markers, missing }) {
    const [all, several] = [list(markers.map(showLiteral)), markers.length > 1];
    if (missing)
      return `${all} ${several ? "stand" : "stands"} for a missing value: treat ${several ? "them" : "it"} like NULL.`;
    // An open end is there to be compared with, as in a test of which row held on some day.
    if (markers.every(({ value }) => /^\d{4}-\d\d-\d\d|^(2099|2999|9999)1231$/.test(value)))
      return `${all} ${several ? "are markers, not real dates: leave them" : "is a marker, not a real date: leave it"} out of every duration, minimum and maximum.`;
    const what = several ? "are markers, not real values: leave them" : "is a marker, not a real value: leave it";
    return `${all} ${what} out of every total, average and comparison.`;
  },

  ask({ markers, missing, standFor = [], ...claim }, current) {
    const rows = markers.map((marker): FormRow => {
      const written = listedValues(current).find((own) => own.meaning !== "" && sameValue(own, marker));
      const meaning = (written ?? standFor.find(({ value }) => value === marker.value))?.meaning;
      const known = meaning ? { meaning, inCatalog: written !== undefined } : undefined;
      return { id: marker.value, label: showLiteral(marker), known };
    });
    const open = rows.flatMap(({ label, known }) => (known ? [] : label));
    if (missing || open.length === 0) return undefined;
    return {
      question: `What ${open.length > 1 ? "do" : "does"} ${list(open)} stand for in ${targetName(claim)}?`,
      form: { list: { headings: ["Value", "What it stands for"], rows } },
    };
  },

  answered(claim, answers) {
    const markers = claim.markers.filter(({ value }) => answers.has(value));
    const standFor = [...answers].map(([value, meaning]) => ({ value, meaning }));
    return {
      claim: { ...claim, markers, standFor },
      text: markers.map((marker) => `${showLiteral(marker)} stands for ${answers.get(marker.value)}.`).join(" "),
      rest: { ...claim, standFor: [...(claim.standFor ?? []), ...standFor] },
    };
  },

  isStated: ({ markers }, passage) => STATED.test(passage) && markers.every((value) => hasValue(passage, value)),
  merge: (a, b) => ({
    ...a,
    markers: unique([...a.markers, ...b.markers], showLiteral),
    missing: a.missing || b.missing,
  }),
  check: ({ table, column, markers }, quote) =>
    countWhere(table, rowsSql(table, { column, values: markers, negated: false }, quote), quote),
  recheck: ({ table, column, markers }, quote) =>
    markers.map((marker) =>
      countWhere(table, rowsSql(table, { column, values: [marker], negated: false }, quote), quote),
    ),
  refuted: { evidence: "No row has that marker now, so something else may stand in its place." },
  reasoning: "The expected query sets these values aside without being asked. Check that they are never real ones.",
  confidence: 0.85,
};

/** The number that a description says is no real value. */
export function markerIn(description: string): string | undefined {
  return /(-?\d+) (?:(?:stands for|means) (?:a )?(?:missing|unknown)|is a marker)/i.exec(description)?.[1];
}
