// Each case runs the real trial 1,000 times with a seeded random agent. For a gap behind a pass the agent is always
// right, and each of its counts of steps is as likely as the others.
import { randomBatches, randomSavings, randomTrials } from "../test/support/random-agent.js";

const RATES = [
  [0.1, 0.1],
  [0.3, 0.3],
  [0.5, 0.5],
  [0.7, 0.7],
  [0.1, 0.9],
  [0, 1],
  [0, 0],
];

const BATCHES = {
  "steady, no harm": { rate: 0, passing: 1 },
  "steady, harm": { rate: 0, passing: 1, harmed: 0 },
  "0.5, no harm": { rate: 0.5, passing: 1 },
  "0.5, 3 drafts": { rate: 0.5, passing: 1, drafts: 3 },
  "0.5, others at 0.9": { rate: 0.5, passing: 0.9 },
  "0.5, others at 0.9, harm to 0.1": { rate: 0.5, passing: 0.9, harmed: 0.1 },
};

export async function run() {
  const rows = {};
  for (const [without, withIt] of RATES) rows[`${without} to ${withIt}`] = await randomTrials({ without, withIt });
  for (const drafts of [3, 10])
    rows[`0.5 to 0.5, ${drafts} drafts`] = await randomTrials({ without: 0.5, withIt: 0.5, drafts });
  for (const [spread, saved] of [
    [50, 0],
    [3, 0],
    [3, 1],
    [3, 2],
    [1, 1],
  ])
    rows[`${saved} saved of steps that vary over ${spread}`] = await randomSavings({ spread, saved });
  rows["0 saved over 50, 10 drafts"] = await randomSavings({ spread: 50, saved: 0, drafts: 10 });
  console.log("1,000 trials at each pair of pass rates, with a seeded random agent. No model.");
  console.table(rows);

  const batches = {};
  for (const [name, how] of Object.entries(BATCHES))
    for (const shares of [true, false])
      batches[`${name}, ${shares ? "shared" : "alone"}`] = await randomBatches({ ...how, shares });
  console.log(
    "1,000 batches of five gaps and six passing questions. One draft helps, one may harm, and three are useless.",
    "Under 4% of the useless gaps may be effective.",
  );
  console.table(batches);
}
