// The catalog is bare: names, types and keys. No hint is used. The judge counts duplicate rows, which BIRD's own
// scoring does not.
import { join } from "node:path";
import { inProject, score } from "./cli.js";

export const needsData = true;

export async function run(data) {
  const bird = (path) => join(data, "bird", path);
  const agents = {
    "baseline (no model)": [],
    "published GPT-3.5 answers": ["--answers", bird("answers-gpt-3.5.jsonl")],
  };
  const rows = {};
  for (const [agent, flags] of Object.entries(agents)) {
    rows[agent] = await inProject(async (metamend) => {
      await metamend("init", "--warehouse", bird("dev_databases/superhero/superhero.sqlite"));
      const { summary, results } = await metamend("run", bird("dev.json"), "--db", "superhero", ...flags);
      const blamed = (fault) => results.filter(({ diagnosis }) => diagnosis?.fault === fault).length;
      const faults = Object.fromEntries(
        ["catalog", "agent", "suite", "unknown"].map((fault) => [fault, blamed(fault)]),
      );
      return { passed: score(summary), ...faults, proposals: (await metamend("heal")).length };
    });
  }
  console.log("BIRD's superhero database with a bare catalog: names, types and keys.");
  console.table(rows);
}
