import { inProject, score } from "./cli.js";

export async function run() {
  const rows = {};
  for (const sample of ["shop", "bikeshare"]) {
    const { before, after, heldOut, proposals } = await inProject((metamend) =>
      metamend("demo", "--approve-all", "--sample", sample),
    );
    rows[sample] = {
      before: score(before),
      after: score(after),
      "held out, before": score(heldOut.before),
      "held out, after": score(heldOut.after),
      proposals: proposals.length,
    };
  }
  console.log("The baseline agent and drafts from the evidence alone. No model.");
  console.table(rows);
}
