import { describe, expect, test } from "vitest";
import { cli, start } from "../support/cli.js";
import { observatoryFolder } from "../support/observatory.js";
import { serve } from "../support/server.js";

const SUITE = `questions:
  - id: rejected
    question: How many exposures were rejected?
    sql: SELECT COUNT(*) FROM exposures WHERE grade = 'R'
  - id: by-band
    question: How many rejected exposures are there per band?
    sql: SELECT label, COUNT(*) FROM exposures JOIN bands ON bands.id = band_id WHERE grade = 'R' GROUP BY label
    holdout: true
`;

async function project(files = {}, engine = "sqlite") {
  const dir = await observatoryFolder({ "suite.yaml": SUITE, ...files }, engine);
  const metamend = cli(dir);
  expect((await metamend.run("init", "--warehouse", "log.db")).code).toBe(0);
  return { ...metamend, dir };
}

describe.each(["sqlite", "duckdb"])("on %s", (engine) => {
  test("fail, gap, proposal, approval, PASSED", async () => {
    const { run, json } = await project({}, engine);
    const failed = await json("run", "suite.yaml");
    expect(failed).toMatchObject({
      code: 1,
      value: { summary: { pass: 0, fail: 2, unjudged: 0, error: 0 }, heldOut: { fail: 1 } },
    });
    expect(failed.value.results[0].diagnosis.gaps[0]).toMatchObject({
      rule: "undocumented-values",
      table: "exposures",
      column: "grade",
      confirmed: true,
    });
    expect(failed.value.results[1].diagnosis).toBeNull();

    const healed = await json("heal");
    expect(healed).toMatchObject({
      code: 0,
      value: [
        { kind: "healing", status: "pending", questions: ["rejected"], trial: { outcome: "effective" }, proof: null },
        { status: "asking", ask: { question: "What do 'A' and 'B' mean in exposures.grade?" } },
      ],
    });
    const [{ id, digest, changes }] = healed.value;
    expect((await run("proposals", id.slice(0, 7))).out).toMatch(
      /- {2}\(none\)\n {2}\+ {2}Possible values.*'R' means rejected\./,
    );

    expect(await json("approve", id, "--digest", digest)).toMatchObject({
      code: 0,
      value: { status: "applied", proof: { outcome: "PASSED" } },
    });
    const { value: catalog } = await json("catalog", "show", "exposures");
    expect(catalog.tables[0].columns.find(({ name }) => name === "grade").description).toBe(changes[0].after);
    expect((await run("catalog", "history", "--limit", "1")).out).toContain(`approved ${id}`);
    expect(await json("run", "suite.yaml")).toMatchObject({
      code: 0,
      value: { summary: { pass: 2 }, heldOut: { pass: 1 } },
    });
    expect(await json("approve", id)).toMatchObject({ code: 1, value: { error: { code: "proposal_not_pending" } } });
    expect((await run("runs", "last", "rejected")).out).toContain("'R' means rejected");
  });
});

test("a useless patch ends STILL_FAILING", async () => {
  const { run, json } = await project({
    "model.sh": `echo '{"text": "The grade R marks a rejection.", "reasoning": "None.", "confidence": 0.9}'`,
  });
  await run("run", "suite.yaml");
  const [{ id }] = (await json("heal", "--model", "command:sh model.sh")).value;
  const { code, value } = await json("approve", id);
  expect(code).toBe(1);
  expect(value).toMatchObject({
    status: "applied",
    proof: { outcome: "STILL_FAILING", agent: "baseline (no model)", results: [{ id: "rejected", verdict: "fail" }] },
  });
  expect((await run("proposals")).out).toMatch(new RegExp(`${id} +applied STILL_FAILING`));
});

test("review approves, rejects and skips", async () => {
  const { run, json, typing } = await project({
    "suite.yaml": `${SUITE}
  - { question: What is the total span in minutes?, rows: [[122]] }
  - { question: How many exposures had a hazy sky?, rows: [[2]] }`,
  });
  await run("run", "suite.yaml");
  await run("heal");
  const { code, out } = await typing("what?\na\nr\n\nr\n2\ns\ns\n", "review");
  expect([code, out]).toEqual([
    0,
    expect.stringMatching(/1 of 4.*PASSED.*2 of 4.*Rejected.*3 of 4.*1 applied, 1 rejected, 2 still waiting/s),
  ]);
  expect((await json("proposals")).value).toMatchObject([
    { status: "applied" },
    { status: "rejected", reason: "Not a catalog problem" },
    { status: "pending" },
    { status: "asking" },
  ]);
  expect(await json("review")).toMatchObject({ code: 0, value: [] });
});

test("ask shows the SQL, the result and the diagnosis, and can be healed", async () => {
  const { run, json } = await project();
  expect(await run("ask", "How many domes are there?")).toMatchObject({
    code: 0,
    out: expect.stringMatching(/SELECT COUNT.*\n {2}3\n.*pass \(unchecked\).*no model/s),
  });
  const { code, value } = await json("ask", "List the snr of exposures with a hazy sky.");
  expect([code, value.diagnosis.fault, value.contextText]).toEqual([
    1,
    "catalog",
    expect.stringContaining("Table exposures"),
  ]);
  expect((await json("heal")).value).toMatchObject([{ changes: [{ column: "sky" }] }]);
});

test("text from a suite or an agent cannot drive the terminal", async () => {
  const { run } = await project({
    "evil.json": JSON.stringify([{ id: "\u001b[2J", question: "Domes\u001b]0;x\u0007?\r", rows: [[1]] }]),
    "a.jsonl": JSON.stringify({ id: "\u001b[2J", sql: "SELECT '\u001b[31m'" }),
  });
  const printed =
    (await run("run", "evil.json", "--answers", "a.jsonl")).out + (await run("runs", "last", "\u001b[2J")).out;
  expect(printed).toContain("Domes");
  expect(printed).not.toMatch(/[^\P{Cc}\n]/u);
});

test("a killed run loses no attempt, and an outage exits 3", async () => {
  const { dir, json } = await project();
  const agent = await serve((_, i) =>
    i === 1 ? undefined : i === 2 ? { status: 503, body: "down" } : { body: { sql: "SELECT 3" } },
  );
  const { child, ended } = start(dir, ["run", "suite.yaml", "--agent", agent.url, "--concurrency", "1"]);
  await expect.poll(() => agent.requests.length, { timeout: 60_000 }).toBe(2);
  // An answer is stored at once, and its verdict a moment later.
  await expect.poll(async () => (await json("runs", "last")).value.summary.pass, { timeout: 60_000 }).toBe(1);
  child.kill("SIGKILL");
  await ended;
  expect((await json("runs", "last")).value).toMatchObject({ status: "unfinished", summary: { pass: 1, error: 1 } });
  expect(await json("run", "--resume")).toMatchObject({ code: 3, value: { summary: { pass: 1, error: 1 } } });
  expect(await json("run", "suite.yaml", "--resume")).toMatchObject({
    code: 1,
    value: { summary: { pass: 1, fail: 1, error: 0 } },
  });
  expect(agent.requests).toHaveLength(4);
});

test("edit in review, revert, memory and audit", async () => {
  const { run, json, typing } = await project();
  await run("run", "suite.yaml");
  expect((await run("heal")).out).toMatch(
    /Trial +effective: 0\/4 before, 4\/4 after.*This took 8 calls, of a budget of 2,000 calls/s,
  );
  const { out } = await typing("e\n'X' means rejected.\ne\n'R' means rejected.\na\ns\n", "review");
  expect(out).toMatch(
    /not a value of exposures.grade.*\+ {2}'R' means rejected\..*effective.*PASSED.*1 applied, 0 rejected, 1 still waiting/s,
  );
  const { id } = (await json("proposals")).value.at(-1);
  expect(await run("revert", id, "--reason", "Too terse")).toMatchObject({
    code: 0,
    out: expect.stringContaining("took back 1 change"),
  });
  expect(await json("revert", id)).toMatchObject({ code: 1, value: { error: { code: "proposal_not_applied" } } });

  const [entry] = (await json("memory", "search", "terse")).value.entries;
  expect((await json("memory", "edit", entry.id, "--wording", "Here 'R' means rejected.")).value.wording).toContain(
    "Here",
  );
  expect((await json("redraft", id)).value).toMatchObject({
    changes: [{ after: "Here 'R' means rejected." }],
    memory: [{ id: entry.id }],
  });
  expect((await run("memory", "promote", entry.id)).out).toContain("standing rule");
  expect((await run("memory")).out).toMatch(/Too terse.*reworded.*undocumented-values +0 of 1/s);
  expect((await run("audit", "--limit", "3")).out).toMatch(/memory-promoted.*memory-edited/s);
  expect(
    (await json("propose", "exposures.grade", "--text", "Set by hand.", "--question", "rejected")).value.trial.outcome,
  ).toBe("ineffective");
});
