import { checkCatalog } from "../../src/app/upkeep/check.js";
import { withWorld, worldNames } from "../worlds/world.js";

/** Each world plants stale statements in `found.yaml`, and has them right in `documented.yaml`. */
export async function checkWorlds() {
  const rows = {};
  for (const name of worldNames())
    rows[name] = await withWorld(name, async (world) => {
      const planted = world.facts.filter(({ kind }) => kind === "stale");
      const found = await world.inProject("found.yaml", checkCatalog);
      const documented = await world.inProject("documented.yaml", checkCatalog);
      const isFor = ({ targets, text }, { table, column, statement }) =>
        targets.includes(`${table}.${column}`) && text.includes(statement);
      const needless = [
        ...found.stale.filter((flag) => !planted.some((fact) => isFor(fact, flag))),
        ...documented.stale,
      ];
      for (const flag of needless) console.log(`${name}: not planted`, flag);
      return {
        planted: planted.length,
        found: planted.filter((fact) => found.stale.some((flag) => isFor(fact, flag))).length,
        "other flags": needless.length,
        checked: found.checked + documented.checked,
      };
    });
  const sum = (figure) => [figure, Object.values(rows).reduce((total, row) => total + row[figure], 0)];
  console.table({ ...rows, all: Object.fromEntries(["planted", "found", "other flags", "checked"].map(sum)) });
}
