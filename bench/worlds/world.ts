import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse, stringify } from "yaml";
import { importCatalog } from "../../src/app/catalog/fill-catalog.js";
import { initProject } from "../../src/app/project/init.js";
import { withWorkspace } from "../../src/app/project/workspace.js";
import { runSuite } from "../../src/app/runs/run-suite.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { readLines } from "../data.js";

const DATA = fileURLToPath(new URL("data", import.meta.url));

export const worldNames = (folder = DATA) =>
  readdirSync(folder).filter((name) => existsSync(join(folder, name, "build.sql")));

/** Builds a world's warehouse in a throwaway folder, for as long as the work takes. */
export async function withWorld(name, work, folder = DATA) {
  const dir = mkdtempSync(join(tmpdir(), "metamend-world-"));
  const file = (own) => join(folder, name, own);
  const yaml = (own) => parse(readFileSync(file(own), "utf8"));
  const warehouse = join(dir, "world.duckdb");
  const world = {
    name,
    dir,
    file,
    facts: yaml("facts.yaml"),
    questions: yaml("suite.yaml").questions,
    lines: (own) => (existsSync(file(own)) ? readLines(file(own)) : undefined),

    /** A new project on the warehouse, with one of the world's catalogs. */
    async inProject(catalog, inside, env = {}) {
      const place = { dir: mkdtempSync(join(dir, "project-")), env, actor: "bench" };
      await initProject(place, warehouse);
      return withWorkspace(place, async (workspace) => {
        await importCatalog(workspace, [file(catalog)]);
        return inside(workspace);
      });
    },

    /** The product never sees a question's tags. */
    suite(questions) {
      const path = join(mkdtempSync(join(dir, "suite-")), "suite.yaml");
      writeFileSync(path, stringify({ questions: questions.map(({ tags: _, ...question }) => question) }));
      return path;
    },

    run(workspace, questions, answers) {
      const suite = world.suite(questions);
      const own = answers.filter(({ id }) => questions.some((question) => question.id === id));
      writeFileSync(`${suite}.jsonl`, own.map((answer) => JSON.stringify(answer)).join("\n"));
      return runSuite(workspace, suite, { answers: `${suite}.jsonl` });
    },
  };
  try {
    await runScript("duckdb", warehouse, readFileSync(file("build.sql"), "utf8"));
    return await work(world);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
