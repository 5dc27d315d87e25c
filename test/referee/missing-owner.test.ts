import { expect, test } from "vitest";
import { diagnose, fires, nearMisses } from "../support/rule-cases.js";

const failure = {
  question: "How many exposures had a clear sky?",
  answer: "SELECT COUNT(*) FROM exposures WHERE sky = 'clear'",
  sql: "SELECT COUNT(*) FROM exposures WHERE sky = 'Clear'",
};
const owned = (owners) => ({ tables: Object.entries(owners).map(([name, owner]) => ({ name, owners: [owner] })) });
const beside = { ...failure, target: "exposures", confirmed: false };

fires("missing-owner", {
  "with a candidate": { ...beside, catalog: owned({ domes: "ops", bands: "ops" }), finding: { candidate: "ops" } },
  "with two as likely": { ...beside, catalog: owned({ domes: "ops", bands: "optics" }), finding: { candidate: null } },
});

nearMisses({
  "no other gap": {
    ...failure,
    answer: "SELECT COUNT(*) + 1 FROM exposures WHERE sky = 'Clear'",
    cause: "wrong-logic",
  },
});

test("is listed last, and only where the table has no owner", async () => {
  const rules = async (given) => (await diagnose(given)).gaps.map(({ rule }) => rule);
  expect(await rules(failure)).toEqual(["undocumented-values", "missing-owner"]);
  expect(await rules({ ...failure, catalog: owned({ exposures: "ops" }) })).toEqual(["undocumented-values"]);
});
