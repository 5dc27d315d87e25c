import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { conversationIn } from "../conversation.js";
import { renderView, VIEWS } from "../pages/templates.js";
import { moved } from "../terminal/comparison-report.js";
import type { Report } from "./source.js";

const SHEETS = ["base", "layout", "parts", "report"];

/** One file with no script, which loads nothing. */
export async function html({ run, questions }: Report): Promise<string> {
  const css = SHEETS.map((name) =>
    readFileSync(join(VIEWS, "assets", `${name}.css`), "utf8").replaceAll("\r", ""),
  ).join("\n");
  const policy = `default-src 'none'; style-src 'sha256-${createHash("sha256").update(css).digest("base64")}'`;
  const page = await renderView("report", {
    run,
    questions,
    policy,
    conversationIn,
    moved: run.comparison ? moved(run.comparison) : [],
  });
  return page
    .replace("</head>", () => `<style>${css}</style>\n</head>`)
    .replace(/(?<=>)\n\s+(?=<(?!\/?(span|ins|del)))/g, "\n");
}
