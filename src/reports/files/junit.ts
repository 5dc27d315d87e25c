import { gapName } from "../../core/subject.js";
import { NOT_ASKED, shown } from "../../judge/verdict.js";
import type { Result } from "../../runs/attempt/attempt.js";
import { conversationLines } from "../conversation.js";
import { marksOf, scoreFacts, suiteName } from "../score.js";
import { lines } from "../terminal/layout.js";
import type { Report } from "./source.js";

/** The characters that XML 1.0 cannot hold in any form. With the `u` flag, half a surrogate pair is among them. */
const NOT_XML = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

function escaped(text: string, special: RegExp = /[&<>\r]/g): string {
  return text.replace(NOT_XML, "\uFFFD").replace(special, (character) => `&#${character.charCodeAt(0)};`);
}

function element(name: string, attributes: Readonly<Record<string, string | number>>, content = ""): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${escaped(String(value), /[&<>"\t\n\r]/g)}"`,
  );
  return `<${name}${written.join("")}${content ? `>${content}</${name}>` : "/>"}`;
}

function nested(children: readonly string[], depth: number): string {
  return children.length === 0
    ? ""
    : `${children.map((child) => `\n${"  ".repeat(depth)}${child}`).join("")}\n${"  ".repeat(depth - 1)}`;
}

/** One test case for each question. What is unjudged, unchecked or not asked is a skip, and an outage is an error. */
export function junit({ run, questions }: Report): string {
  const name = suiteName(run.suite);
  const testCase = (result: Result): string => {
    const { id, question, reason: message, diagnosis, attempts, sql } = result;
    const verdict = shown(result);
    const marks = marksOf(result).join(", ");
    const detail = lines(
      message,
      ...result.notes,
      ...conversationLines(result),
      diagnosis && `Fault: ${diagnosis.fault}. ${diagnosis.reason}`,
      ...(diagnosis?.gaps ?? []).map((gap) => `Gap: ${gap.rule} on ${gapName(gap)}`),
      sql && `\nSQL:\n${sql}`,
      ...(questions.get(id)?.sql ?? []).map((expected) => `\nExpected SQL:\n${expected}`),
    );
    const children = [
      verdict === "fail" && element("failure", { message, type: diagnosis?.fault ?? "fail" }, escaped(detail)),
      verdict === "error" && element("error", { message, type: "outage" }),
      verdict === "unjudged" && element("skipped", { message }),
      verdict === NOT_ASKED && element("skipped", { message: `Not asked. ${message}` }),
      marks !== "" && element("system-out", {}, escaped(marks)),
    ].filter((child) => child !== false);
    const time = attempts.reduce((sum, { milliseconds }) => sum + milliseconds, 0) / 1000;
    return element(
      "testcase",
      { name: `${id}: ${question}`, classname: name, time: time.toFixed(3) },
      nested(children, 3),
    );
  };
  const properties = [
    ["run", run.id],
    ["agent", run.model ?? run.agent],
    ["catalog", run.catalog],
    ...scoreFacts(run),
    ...run.gates.map((gate) => [`gate ${gate.name}`, `${gate.met ? "met" : "not met"}: ${gate.reason}`]),
  ].map(([key = "", value = ""]) => element("property", { name: key, value }));
  const { fail: failures, error, unjudged } = run.summary;
  const [errors, skipped] = [error - run.stats.notAsked.questions, unjudged + run.stats.notAsked.questions];
  const counts = { tests: run.results.length, failures, errors, time: ((run.milliseconds ?? 0) / 1000).toFixed(3) };
  const suite = element(
    "testsuite",
    { name, ...counts, skipped, timestamp: run.createdAt.slice(0, 19) },
    nested([element("properties", {}, nested(properties, 3)), ...run.results.map(testCase)], 2),
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", { name: "metamend", ...counts }, nested([suite], 1))}\n`;
}
