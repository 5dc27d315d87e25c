import { observatory } from "./observatory.js";

export const SKY = "How it looked. One of `Clear` or `Hazy`. Ask the **night** crew.";

/** The observatory, with a sentence of each result: stale, in doubt, true, held in a sample, and unchecked. */
export function staleObservatory(options = {}) {
  const readings = Array.from({ length: 1500 }, (_, i) => `(${i}, ${i % 5}, '${["up", "down", "idle"][i % 3]}')`);
  const described = (columns) => Object.entries(columns).map(([name, description]) => ({ name, description }));
  return observatory({
    more: `CREATE TABLE readings (id INTEGER, level INTEGER, motor VARCHAR(9)); INSERT INTO readings VALUES ${readings};
      CREATE TABLE spares (part VARCHAR(9));`,
    later: "PRAGMA foreign_keys = OFF; UPDATE exposures SET band_id = 9 WHERE id = 7",
    settings: { limits: { sampleRows: 1000 } },
    catalog: {
      tables: [
        {
          name: "exposures",
          description: "Every picture that a dome took.",
          owners: ["Night crew"],
          columns: described({ sky: SKY, span: "How long it took. Never negative.", snr: "Between 1 and 20." }),
        },
        { name: "readings", columns: described({ level: "Between 0 and 4." }) },
        { name: "spares", columns: described({ part: "Never empty." }) },
      ],
      terms: [{ name: "Waste", definition: "The rows where `exposures.grade = 'R'`." }],
    },
    ...options,
  });
}
