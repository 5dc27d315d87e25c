import { expect, test } from "vitest";
import { measure } from "../../bench/worlds/measures.js";
import { withWorld } from "../../bench/worlds/world.js";

// The least that each counts today, and for `needless` the most. `npm run bench -- worlds` has all the worlds.
const FLOORS = {
  freight: { named: 20, hedged: 13, stated: 21, steady: 20, needless: 0 },
  utility: { named: 16, hedged: 9, stated: 11, steady: 16, needless: 0 },
};

test.each(Object.entries(FLOORS))("no counted measure falls on %s", async (name, { needless, ...floors }) => {
  const { measures, questions } = await withWorld(name, measure);
  for (const [own, floor] of Object.entries(floors)) expect(measures[own].count, own).toBeGreaterThanOrEqual(floor);
  expect(measures.needless.count).toBeLessThanOrEqual(needless);
  expect(questions.length).toBeLessThanOrEqual(15);
});
