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
