import { randomSavings, randomTrials } from "../test/support/random-agent.js";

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
}
