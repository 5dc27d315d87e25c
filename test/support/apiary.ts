import { join } from "node:path";
import { stringify } from "yaml";
import { syncCatalog } from "../../src/app/catalog/fill-catalog.js";
import { openWorkspace } from "./observatory.js";
import { scratch } from "./scratch.js";

const rows = (n, row) => Array.from({ length: n }, (_, i) => `(${row(i).map(sql).join(", ")})`).join(", ");
const sql = (value) => (typeof value === "string" ? `'${value}'` : String(value));
const SITES = ["N", "S"];

/** A beekeeper's books, with facts that only SQL shows and no declared join. It runs on every engine. */
export const APIARY = `
CREATE TABLE keepers (id INTEGER PRIMARY KEY, badge INTEGER, email VARCHAR(40));
INSERT INTO keepers VALUES ${rows(8, (i) => [i + 1, i + 5, `keeper${i}@example.com`])};
CREATE TABLE hives (yard VARCHAR(1), stand INTEGER, frames INTEGER);
INSERT INTO hives VALUES ${rows(10, (i) => [SITES[i % 2], i >> 1, 8 + i])};
CREATE TABLE queens (colony_id INTEGER, gen INTEGER, eggs INTEGER);
INSERT INTO queens VALUES ${rows(18, (i) => [1 + (i % 6), Math.floor(i / 6), 900 + i * 7])};
CREATE TABLE tariffs (jar_id INTEGER, rev INTEGER, charge INTEGER);
INSERT INTO tariffs VALUES ${rows(12, (i) => [1 + (i % 4), 1 + (i >> 2), 400 + i * 13])};
CREATE TABLE harvests (
  id INTEGER PRIMARY KEY, site VARCHAR(1), stand INTEGER, taker INTEGER, rec VARCHAR(1), bloom VARCHAR(20), yield INTEGER,
  damp INTEGER, logged INTEGER, side VARCHAR(1), boxes INTEGER, weighed TIMESTAMP NULL, email VARCHAR(40)
);
INSERT INTO harvests VALUES ${rows(40, (i) => [
  ...[
    i + 1,
    SITES[i % 2],
    i % 5,
    5 + (i % 8),
    i % 10 === 3 ? "Z" : "A",
    ["Heather", "Heather", "Heather", "Lime"][i % 4],
  ],
  ...[
    9000 + i * 137,
    i % 8 === 0 ? 70 : 15 + (i % 6),
    9140 + i * 5,
    i % 5 === 0 ? "C" : "D",
    i % 3 === 0 ? null : 1 + (i % 4),
  ],
  ...[`2025-06-${10 + (i % 15)} ${10 + (i % 12)}:30:00`, `buyer${i % 3}@example.com`],
])};
`;

/** An open workspace on a warehouse, with its catalog filled. */
export async function projectOn(warehouse, { files = {}, settings } = {}) {
  const limits = { queryProcesses: 1, ...settings?.limits };
  const dir = scratch({ ...files, "metamend.yaml": stringify({ warehouse, ...settings, limits }) });
  const workspace = await openWorkspace({ dir, env: { PATH: process.env.PATH }, actor: "tester" });
  await syncCatalog(workspace);
  return Object.assign(workspace, { file: (name) => join(dir, name) });
}

export const logOf = (...statements) => ({ name: "history.sql", content: statements.join(";\n") });
