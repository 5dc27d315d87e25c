import type { Impact } from "../../impact/impact.js";
import { planScript } from "../../impact/plan.js";
import type { GeneratedFile } from "../../io/write-file.js";
import { impactMarkdown } from "./markdown.js";

/** All that a review hands over. */
export function impactFiles(impact: Impact): GeneratedFile[] {
  return [
    { path: "impact.md", content: impactMarkdown(impact) },
    { path: "impact.json", content: `${JSON.stringify(impact, null, 2)}\n` },
    ...(impact.plan.length > 0 ? [{ path: "plan.sql", content: planScript(impact.plan) }] : []),
    ...impact.tests,
  ];
}
