import { inProject, score } from "./cli.js";

export async function run() {
  const [rows, calls] = [{}, {}];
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
    for (const [step, row] of Object.entries(callsOf(proposals))) calls[`${sample}, ${step}`] = row;
  }
  console.log("The baseline agent and drafts from the evidence alone. No model.");
  console.table(rows);
  console.log("Calls to the agent. The aim for heal is 10 for each healed question.");
  console.log("`checked` counts a passing question once for each draft. A proof that was run again counts once.");
  console.table(calls);
}

/** A trial or a proof counts its tries at its own questions. With no model, the rest of its calls went to the others. */
function callsOf(proposals) {
  const tried = proposals.filter(({ trial }) => trial);
  const sum = (of) => tried.reduce((total, proposal) => total + of(proposal), 0);
  const healed = new Set(
    tried.flatMap(({ proof }) => proof.results.flatMap(({ id, verdict }) => (verdict === "pass" ? id : []))),
  );
  const row = (all, without, withIt, paraphrase, checked) => ({
    all,
    without,
    with: withIt,
    paraphrase,
    regression: all - without - withIt - paraphrase,
    checked,
    "per proposal": Number((all / tried.length).toFixed(1)),
    "per healed question": Number((all / healed.size).toFixed(1)),
  });
  return {
    heal: row(
      sum(({ usage }) => usage.calls),
      sum(({ trial }) => trial.before.tries),
      sum(({ trial }) => trial.after.tries + trial.otherBlocked.tries),
      sum(({ trial }) => trial.paraphrases.tries),
      sum(({ trial }) => trial.others.tried),
    ),
    proofs: row(
      sum(({ proof }) => proof.usage.calls),
      0,
      sum(({ proof }) => proof.results.reduce((total, { tries }) => total + tries, 0)),
      0,
      sum(({ proof }) => proof.others.tried),
    ),
  };
}
