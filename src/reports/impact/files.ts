import type { Analysis, Impact } from "../../impact/impact.js";
import { planScript } from "../../impact/plan/plan.js";
import type { GeneratedFile } from "../../io/files/write-file.js";
import { IMPACT_JSON, IMPACT_MARKDOWN, type OutputKind, SEALED_SQL, sealSql } from "../output-kinds.js";
import { impactMarkdown } from "./markdown.js";

/** All that a review hands over. */
export function impactFiles(impact: Impact): GeneratedFile[] {
  return [
    { path: "impact.md", content: impactMarkdown(impact) },
    { path: "impact.json", content: `${JSON.stringify(impact, null, 2)}\n` },
    ...scripts(impact),
  ];
}

/** Their names are known before a model is asked or anything is stored. */
export function impactNames(analysis: Analysis): string[] {
  return ["impact.md", "impact.json", ...scripts(analysis).map(({ path }) => path)];
}

export function impactKind(name: string): OutputKind {
  return name === "impact.md" ? IMPACT_MARKDOWN : name === "impact.json" ? IMPACT_JSON : SEALED_SQL;
}

function scripts({ plan, tests }: Analysis): GeneratedFile[] {
  const all = [...(plan.length > 0 ? [{ path: "plan.sql", content: planScript(plan) }] : []), ...tests];
  return all.map(({ path, content }) => ({ path, content: sealSql(content) }));
}
