import { parse } from "node:path";
import type { GatedRun } from "../../runs/score/gates.js";
import type { Question } from "../../suites/question.js";

/** What every report is made from. */
export interface Report {
  readonly run: GatedRun;
  /** By id. They have the expected queries. */
  readonly questions: ReadonlyMap<string, Question>;
}

export type Format = "junit" | "json" | "markdown" | "csv" | "html";

export const EXTENSIONS: Readonly<Record<string, Format>> = {
  ".xml": "junit",
  ".json": "json",
  ".md": "markdown",
  ".csv": "csv",
  ".html": "html",
};

export async function renderReport(format: Format, report: Report): Promise<string> {
  switch (format) {
    case "json":
      return `${JSON.stringify(report.run, null, 2)}\n`;
    case "junit":
      return (await import("./junit.js")).junit(report);
    case "markdown":
      return (await import("./markdown.js")).markdown(report);
    case "csv":
      return (await import("./csv.js")).csv(report);
    case "html":
      return (await import("./html.js")).html(report);
  }
}

/** A run from the command line has the path of its suite's file. It goes by the name that an upload of that file would get. */
export function suiteName(suite: string | null): string {
  return suite === null ? "A single question" : /\.(ya?ml|jsonl?|csv|xlsx)$/i.test(suite) ? parse(suite).name : suite;
}
