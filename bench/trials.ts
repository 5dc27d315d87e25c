import { randomTrials } from "../test/support/random-agent.js";

const RATES = [
  [0.1, 0.1],
  [0.3, 0.3],
  [0.5, 0.5],
  [0.7, 0.7],
  [0.1, 0.9],
  [0, 1],
  [0, 0],
];

export async function run() {
  const rows = {};
  for (const [without, withIt] of RATES) rows[`${without} to ${withIt}`] = await randomTrials({ without, withIt });
  for (const drafts of [3, 10])
    rows[`0.5 to 0.5, ${drafts} drafts`] = await randomTrials({ without: 0.5, withIt: 0.5, drafts });
  console.log("1,000 trials at each pair of pass rates, with a seeded random agent. No model.");
  console.table(rows);
}
