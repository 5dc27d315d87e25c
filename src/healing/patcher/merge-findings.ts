import { kindOf, mergeClaims } from "../../claims/claim.js";
import { unique } from "../../core/collections.js";
import { fingerprint } from "../../core/fingerprint.js";
import { type Finding, type Gap, isClaim } from "../../referee/diagnosis.js";

const EVIDENCE_LINES = 7;

/** What all the failures behind one gap show together. Undefined if they conflict, when a draft would be a guess. */
export function mergeFindings(sightings: readonly [Gap, ...Gap[]]): Finding | undefined {
  const [first] = sightings;
  // What rests on words alone does not outvote what an experiment showed.
  const best = sightings.filter(({ supported }) => supported || !first.supported);
  const [claim, ...more] = best.map(({ finding }) => finding).filter(isClaim);
  return claim ? mergeClaims([claim, ...more]) : first.finding;
}

/** Each sighting ends on its verdict, and the simplest confirmed one speaks for all. */
export function evidenceOf(sightings: readonly [Gap, ...Gap[]]): string[] {
  const verdicts = sightings
    .filter(({ confirmed }) => confirmed === sightings[0].confirmed)
    .flatMap(({ evidence }) => evidence.slice(-1));
  const seen = unique(sightings.flatMap(({ evidence }) => evidence.slice(0, -1)));
  return [...seen.slice(0, EVIDENCE_LINES), ...verdicts.sort((a, b) => a.length - b.length).slice(0, 1)];
}

/** The same while the failures show the same, however the warehouse's rows move. */
export function fingerprintOf(finding: Finding): string {
  const steady = JSON.stringify(finding, (key, value: unknown) =>
    key === "stored" || key === "range" ? undefined : value,
  );
  return fingerprint([steady, isClaim(finding) && kindOf(finding).say(finding, "")]).slice(0, 16);
}
