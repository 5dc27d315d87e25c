import type { Report } from "./source.js";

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
