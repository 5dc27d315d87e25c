import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { verdict } from "./measure.js";
import { inShop, questions, timedRun, withFakeModel, writeWorkload } from "./workload.js";

export async function run() {
  const all = questions(1000);
  await inShop((metamend, cwd) =>
    withFakeModel(all, 0, async (env, seen) => {
      writeWorkload(cwd, "suite", all);
      // The sample has ten tables, so with no cap every context would hold all of them.
      appendFileSync(join(cwd, "metamend.yaml"), "\ncontext: { tables: 3 }\n");
      const again = async (...flags) => {
        seen.asked.length = 0;
        const { run } = await timedRun(cwd, ["suite.jsonl", "--model", "openai:fake", ...flags], 1000, env);
        return { results: run.results, asked: seen.asked.toSorted() };
      };
      const first = await again();
      const same = await again("--changed");
      const description = { tables: [{ name: "categories", description: "The shelves of the shop." }] };
      writeFileSync(join(cwd, "edit.json"), JSON.stringify(description));
      await metamend("catalog", "import", "edit.json");
      const changed = await again("--changed");
      // A whole run says, apart from --changed, which contexts are now different.
      const { results } = await again();
      const moved = results
        .filter(({ context }, i) => context.id !== first.results[i].context.id)
        .map(({ question }) => question);
      console.log(
        `Calls to a fake model: ${first.asked.length} at first, and ${same.asked.length} with nothing changed.`,
      );
      const exact = moved.length > 0 && JSON.stringify(changed.asked) === JSON.stringify(moved.toSorted());
      verdict(
        "calls after one description changed",
        `${changed.asked.length}, for ${moved.length} changed contexts`,
        exact && same.asked.length === 0,
        "those questions alone",
      );
    }),
  );
}
