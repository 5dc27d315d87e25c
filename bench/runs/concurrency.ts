import { expectThat, median, round, sideBySide, verdict } from "./measure.js";
import { inShop, questions, timedRun, withFakeModel, writeWorkload } from "./workload.js";

const IDEAL = (1000 * 0.2) / 16;

export async function run() {
  const all = questions(1000);
  await inShop((_, cwd) =>
    withFakeModel(all, 200, async (env, seen) => {
      writeWorkload(cwd, "suite", all);
      const inner = [];
      const metamend = async () => {
        const measured = await timedRun(
          cwd,
          ["suite.jsonl", "--model", "openai:fake", "--concurrency", "16"],
          1000,
          env,
        );
        inner.push(measured.run.milliseconds / 1000);
        return measured;
      };
      const { seconds } = (await sideBySide({ metamend }, 3)).metamend;
      expectThat(
        seen.mostOpen === 16 && seen.asked.length === 4000,
        `${seen.asked.length} calls, ${seen.mostOpen} at once`,
      );
      console.log(
        `1,000 questions, a fake model of 200 ms, 16 calls at a time: ${seconds} s. The ideal is ${IDEAL} s.`,
      );
      console.log(
        `Of that, ${median(inner.slice(1))} s is the run, and the rest is starting, reading the suite and printing.`,
      );
      verdict("time against the ideal", round(seconds / IDEAL, 3), seconds / IDEAL <= 1.1, "at most 1.1");
    }),
  );
}
