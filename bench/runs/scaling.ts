import { round, sideBySide, verdict } from "./measure.js";
import { inShop, questions, timedRun, writeWorkload } from "./workload.js";

export async function run() {
  await inShop(async (_, cwd) => {
    const contenders = [1000, 10_000].map((size) => {
      writeWorkload(cwd, `s${size}`, questions(size));
      return [size, () => timedRun(cwd, [`s${size}.jsonl`, "--answers", `s${size}-answers.jsonl`], size)];
    });
    const figures = await sideBySide(Object.fromEntries(contenders), 3);
    console.log("Questions with ready-made answers");
    console.table(figures);
    for (const [what, name, aim] of [
      ["seconds", "time", 11],
      ["megabytes", "memory", 2],
    ]) {
      const ratio = figures[10_000][what] / figures[1000][what];
      verdict(`${name} of 10,000 against 1,000`, round(ratio), ratio <= aim, `at most ${aim}`);
    }
  });
}
