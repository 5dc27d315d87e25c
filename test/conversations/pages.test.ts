import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { clientOf } from "../support/api.js";
import { cli } from "../support/cli.js";
import { writeFiles } from "../support/folders.js";
import { openSite } from "../support/site.js";
import { ALL, BY_DOME, LONG, overHttp } from "./scripted.js";

const NEXT = { ...BY_DOME, follows: "long" };
const upload = (user, questions) => user.submit("/suites", { file: new File([stringify({ questions })], "talk.yaml") });

test("the terminal and each report show the conversation and what was asked back", async () => {
  const { workspace, url } = await overHttp((said) => (said === LONG.question ? { clarify: "<How> long?" } : LONG.sql));
  const { dir } = workspace.place;
  writeFiles(dir, { "suite.yaml": stringify([LONG, NEXT]) });
  const reports = ["r.html", "r.xml", "r.csv", "r.md", "r.json"];
  const { run } = cli(dir);
  const { out } = await run("run", "suite.yaml", "--agent", url, ...reports.flatMap((name) => ["--report", name]));
  expect(out).toMatch(/\(asked back\)\s+It asked: <How> long\?.*\(follow-up\).*Needlessly on 1 of 2 questions/s);
  const said = `User: ${LONG.question}\nAgent: <How> long?\nUser: ${LONG.clarification}\nAgent: ${LONG.sql} (pass)\nUser: ${NEXT.question}`;
  expect((await run("runs", "last", NEXT.id)).out.replace(/^ +/gm, "")).toContain(said);
  const [html, xml, csv, markdown, json] = reports.map((name) => readFileSync(join(dir, name), "utf8"));
  expect(html).toContain("&lt;How&gt; long?");
  expect(xml).toContain("Agent: &#60;How&#62; long?");
  expect(csv).toContain('"<How> long?"');
  expect(markdown).toContain("And by dome? (after long)");
  expect(JSON.parse(json).results[1]).toMatchObject({ follows: "long", earlier: [{ id: "long", sql: LONG.sql }] });
});

test("the pages and the API show a conversation, whose turn is kept in another suite with those before it", async () => {
  const user = await (await openSite()).operator();
  const bands = { id: "bands", question: "How many bands are there?", sql: "SELECT COUNT(*) FROM bands" };
  const { path } = await upload(user, [
    ALL,
    { ...BY_DOME, sql: undefined },
    bands,
    { ...BY_DOME, id: "b", follows: "bands" },
  ]);
  const { path: run } = await user.submit(`${path}/run`);
  const page = await user.get(`${run}/question?id=by-dome`);
  expect(page.text).toMatch(/The conversation\s*User\s*How many exposures are there\?\s*Agent\s*SELECT/);
  expect(page.text.match(/this run/g)).toHaveLength(1);
  const { body } = await (await clientOf(user)).call(`${run}/results`);
  expect(body.items[1]).toMatchObject({ follows: "all", askedBack: [], earlier: [{ id: "all", verdict: "pass" }] });
  const kept = await user.submit(`${run}/question/save`, { id: "by-dome", expected: BY_DOME.sql, name: "Kept" });
  const [first, second] = parse((await user.get(`${kept.path.split("?")[0]}/download`)).html).questions;
  expect([first, second]).toEqual([
    { ...ALL, id: first.id },
    { ...BY_DOME, id: second.id, follows: first.id },
  ]);
});

test("a turn is dropped from a file only once none follows it", async () => {
  const { dir } = (await overHttp(() => "")).workspace.place;
  writeFiles(dir, {
    "suite.yaml": stringify([LONG, { ...ALL, unconfirmed: true }, { ...BY_DOME, unconfirmed: true }]),
  });
  const drop = (...ids) => cli(dir).run("suite", "confirm", "suite.yaml", "--drop", ...ids);
  expect((await drop("all")).err).toContain('"by-dome" follows "all"');
  await drop("all", "by-dome");
  expect(parse(readFileSync(join(dir, "suite.yaml"), "utf8"))).toEqual([LONG]);
});

test("the editor keeps and changes the three fields, and leaves no broken thread", async () => {
  const user = await (await openSite({ filled: false, jobs: false })).operator();
  const all = [ALL, BY_DOME, { ...LONG, ambiguous: true }];
  const { path } = await upload(user, all);
  const stored = async () => parse((await user.get(`${path}/download`)).html).questions;
  const save = ({ sql, ...fields }) => user.submit(`${path}/question`, { sql0: sql, clarification: "", ...fields });
  expect(await stored()).toEqual(all);
  expect((await user.get(`${path}/question?id=by-dome`)).html).toContain('<option value="all" selected>');

  expect((await save({ ...ALL, follows: "by-dome" })).text).toContain("has no first turn");
  expect((await save({ ...ALL, follows: "gone" })).text).toContain("has no other question");
  expect((await save({ ...BY_DOME, id: "" })).text).toContain("The suite has this question already");
  await save({ ...LONG, clarification: "" });
  await save({ ...NEXT, id: "", ambiguous: "on", clarification: "By its id." });
  const { clarification, ...plain } = LONG;
  const added = { ...NEXT, id: expect.any(String), ambiguous: true, clarification: "By its id." };
  expect(await stored()).toEqual([ALL, BY_DOME, plain, added]);

  const remove = async (id) =>
    /name="deleted" value="(.+?)"/.exec((await user.submit(`${path}/question/delete`, { id })).html)[1];
  const restore = (deleted) => user.submit("/suites/restore", { deleted });
  const whole = await remove("all");
  expect(await stored()).toEqual([plain, added]);
  await restore(whole);
  expect(await stored()).toEqual([ALL, BY_DOME, plain, added]);
  const [later] = [await remove("by-dome"), await remove("all")];
  expect((await restore(later)).text).toContain("Restore that one first");
});
