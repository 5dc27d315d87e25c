import { expect, test } from "vitest";
import { viewsCase } from "../../bench/lineage/views.js";

test("on the hard views, a review lists every column that a shuffle changes, and every view that a drop breaks", async () => {
  const pick = (all) => all.filter(({ column }) => ["miles", "sailed", "fee"].includes(column.name));
  const tally = await viewsCase("bench/lineage/cases/hard", { pick, seed: 7, only: ["shuffle"] });
  expect([...tally.missed, ...tally["broken, missed"]]).toEqual([]);
  expect(tally.changed).toEqual(
    expect.arrayContaining(["trips.miles > ranked.place", "trips.miles > macro_table.trip"]),
  );
  expect(tally.needless.length).toBeLessThan(tally.changed.length);
  expect(tally.broken).toContain("trips.sailed > qualified.*");
});
