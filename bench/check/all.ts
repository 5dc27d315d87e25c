// The first four worlds (freight, saas, hospital and hotel) were in view when the rules were written. tickets and vets
// each have 170 model-written descriptions that are worded to mislead. A model read each flag on public data against
// the rows, and nobody has listed what else is stale there. For scaling, each DuckDB table has 500 rows and six
// statements, and every tenth needs a correction.
import { checkDescriptions } from "./descriptions.js";
import { checkProse } from "./prose.js";
import { checkScaling } from "./scaling.js";
import { checkWorlds } from "./worlds.js";

export async function run(data, { only }) {
  const parts = {
    worlds: checkWorlds,
    prose: checkProse,
    scaling: checkScaling,
    ...(data && { descriptions: () => checkDescriptions(data) }),
  };
  for (const [name, part] of Object.entries(parts)) if (only?.split(",").includes(name) ?? true) await part();
}
