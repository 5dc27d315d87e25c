import { join } from "node:path";
import { fileURLToPath } from "node:url";
import ejs from "ejs";
import { describeFact } from "../../catalog/facts.js";
import { capitalise, count, list, percent, shorten } from "../../core/prose.js";
import { gapName, onlySaves, questionsOf } from "../../core/subject.js";
import { counted, isUnchecked, passShare, shown, total } from "../../judge/verdict.js";
import {
  eitherWayLine,
  passesEitherWay,
  proofName,
  sharedLine,
  trialName,
  UNEXPLAINED,
} from "../../proposals/outcomes.js";
import { isFromData } from "../../proposals/proposal.js";
import { lookupCost, proofSaving, trialSaving } from "../saving-words.js";
import {
  duration,
  marksOf,
  money,
  runFacts,
  score,
  scoresOf,
  suiteName,
  uncheckedLine,
  usageLine,
  without,
} from "../score.js";
import { stepOutcome } from "../step-words.js";
import { catalogLine, headlines, shift } from "../terminal/comparison-report.js";
import { printable } from "../terminal/layout.js";
import { showTime } from "../terminal/run-report.js";
import { healthFacts } from "../upkeep-words.js";
import { wordDiff } from "../word-diff.js";
import { filePieces } from "./highlight.js";
import { withoutMarkdown } from "./markdown.js";
import { markedMarkdown } from "./marked-markdown.js";
import { markRows } from "./marked-rows.js";
import { markSql, numberMarks } from "./marked-sql.js";
import { gistOf, showCell } from "./markup.js";

export const VIEWS = fileURLToPath(new URL("../../../views", import.meta.url));

/** Every `<%= %>` goes through this. Templates use `<%- %>` only to include another, and a test holds them to that. */
function asText(value: unknown): string {
  return ejs.escapeXML(String(value ?? "").replace(/[^\t]+/g, (part) => printable(part)));
}

const HELPERS = {
  stepOutcome,
  ...{ lookupCost, onlySaves, proofSaving, questionsOf, trialSaving },
  ...{ isFromData, eitherWayLine, passesEitherWay, proofName, sharedLine, trialName, UNEXPLAINED },
  ...{ healthFacts, markedMarkdown, withoutMarkdown },
  ...{ capitalise, count, list, percent, shorten, showTime, duration, money },
  ...{ describeFact, filePieces, gapName, gistOf, markRows, markSql, numberMarks, showCell, wordDiff },
  ...{ counted, isUnchecked, passShare, marksOf, runFacts, score, suiteName, total, usageLine, without },
  ...{ catalogLine, headlines, scoresOf, shift, shown, uncheckedLine },
};

/** Renders one of `views/`, for the server or for a report. */
export function renderView(name: string, locals: object): Promise<string> {
  return ejs.renderFile(
    join(VIEWS, `${name}.ejs`),
    { ...HELPERS, ...locals },
    { cache: true, escape: asText, views: [VIEWS] },
  );
}
