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
  console.log("1,000 trials at each pair of pass rates, with a seeded random agent. No model.");
  console.table(rows);
}
