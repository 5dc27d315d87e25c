import { kindOf, mergeClaims } from "../claims/claim.js";
import { fingerprint } from "../core/fingerprint.js";
import { type Finding, type Gap, isClaim } from "../referee/diagnosis.js";

/** What all the failures behind one gap show together. Undefined if they conflict, when a draft would be a guess. */
export function mergeFindings(sightings: readonly [Gap, ...Gap[]]): Finding | undefined {
  const [first] = sightings;
  // What rests on words alone does not outvote what an experiment showed.
  const best = sightings.filter(({ supported }) => supported || !first.supported);
  const [claim, ...more] = best.map(({ finding }) => finding).filter(isClaim);
  return claim ? mergeClaims([claim, ...more]) : first.finding;
}

/** The same while the failures show the same, however the warehouse's rows move. */
export function fingerprintOf(finding: Finding): string {
  const steady = JSON.stringify(finding, (key, value: unknown) => (key === "stored" ? undefined : value));
  return fingerprint([steady, isClaim(finding) && kindOf(finding).say(finding, "")]).slice(0, 16);
}
