import { expect, test } from "vitest";
import { onEachEngine } from "../support/engines.js";
import { surveyOf } from "../support/survey.js";
import { open } from "../support/warehouse.js";

const SCRIPT = `
CREATE TABLE digits (d INTEGER, email VARCHAR(20), via VARCHAR(20));
INSERT INTO digits VALUES ${Array.from({ length: 10 }, (_, d) => `(${d}, 'p${d}', 'p${d}@example.com')`)};
CREATE TABLE readings AS SELECT a.d * 10000 + b.d * 1000 + c.d * 100 + e.d * 10 + f.d AS id, f.d AS station
  FROM digits a, digits b, digits c, digits e, digits f WHERE a.d < 4 ORDER BY 1;
CREATE VIEW all_readings AS SELECT * FROM readings;`;

onEachEngine(({ warehouse: made }) => {
  test("a survey samples big tables, shows nothing personal, and writes nothing", async () => {
    const stop = new AbortController();
    const { survey } = await surveyOf(await open(await made(SCRIPT)), { sampleRows: 8000, signal: stop.signal });

    expect(await survey.extent("digits")).toMatchObject({ rows: 10, isSample: false });
    expect(await survey.extent("all_readings")).toMatchObject({ rows: 8000, isSample: true });
    expect(await survey.extent("absent")).toEqual({ problem: expect.stringContaining("absent"), isInvalid: true });

    const { from, rows, isSample } = await survey.extent("readings");
    const figures = `SELECT COUNT(*), COUNT(DISTINCT station), MIN(id), MAX(id), SUM(id) FROM ${from} t`;
    const first = await survey.counts(figures);
    expect(isSample).toBe(true);
    expect(Math.abs(rows - 8000)).toBeLessThan(3000);
    // One row in five at a fixed step would have two of the ten stations.
    expect(first.slice(0, 2)).toEqual([rows, 10]);
    expect(first[3] - first[2]).toBeGreaterThan(30_000);
    expect(await survey.counts(figures)).toEqual(first);
    expect(await survey.counts(`SELECT COUNT(*) FROM ${from} a JOIN ${from} b ON a.id = b.id`)).toEqual([rows]);

    const shown = (table, column) => survey.values([{ table, column }], `SELECT ${column} FROM ${table}`);
    const withheld = { problem: "Its values are personal or withheld." };
    expect(await shown("readings", "id")).toHaveLength(1000);
    expect(await shown("digits", "email")).toEqual(withheld);
    expect(await shown("digits", "via")).toEqual(withheld);
    expect(await survey.values([], "SELECT email FROM digits")).toEqual(withheld);
    expect(await survey.counts("DELETE FROM digits")).toHaveProperty("problem");
    expect(await survey.counts("SELECT COUNT(DISTINCT email) FROM digits")).toEqual([10]);

    stop.abort(new Error("Stopped."));
    await expect(survey.counts("SELECT 1")).rejects.toThrow("Stopped.");
  });
});
