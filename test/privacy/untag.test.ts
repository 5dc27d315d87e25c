import { expect, test } from "vitest";
import { inviteReviewer } from "../../src/server/people.js";
import { readAudit } from "../../src/store/audit.js";
import { cli } from "../support/cli.js";
import { CLEAR, healed, SPAN } from "../support/healing.js";
import { column, describeIn, observatory } from "../support/observatory.js";
import { openSite } from "../support/site.js";
import { WebUser } from "../support/web-user.js";

test("a draft that a tag blocks is stale wherever it is listed, until the owner takes the tag off", async () => {
  const { workspace, proposals } = await healed({ questions: [CLEAR, SPAN] });
  const [sky, span] = ["sky", "span"].map((name) => proposals.find(({ gap }) => gap.column === name));
  const { operator, address } = await openSite({ workspace, jobs: false });
  const owner = await operator();
  const first = async () => /href="\/review\/([\w-]+)">Start reviewing/.exec((await owner.get("/")).html)[1];
  expect(await first()).toBe(sky.id);
  await describeIn(workspace, column("exposures.sky", { tags: ["pii"] }));
  expect(await first()).toBe(span.id);
  for (const path of ["/", "/review", "/catalog/table?name=exposures"])
    expect((await owner.get(path)).text, path).toMatch(/exposures\.sky (?:(?!exposures\.).)* stale/);

  const form = { table: "exposures", tag: "sky:pii", reason: "The weather is nobody's." };
  const invitation = `/invitations/${await inviteReviewer(workspace.store, "tester")}`;
  const reviewer = await new WebUser(address).signUp("lark@example.com", invitation);
  expect((await reviewer.get("/catalog/table?name=exposures")).html).not.toContain("/catalog/untag");
  expect((await reviewer.submit("/catalog/untag", form)).status).toBe(403);
  expect((await owner.submit("/catalog/untag", { ...form, reason: " " })).text).toContain("Say why");
  const done = await owner.submit("/catalog/untag", form);
  expect(done.text).toMatch(/Took the tag "pii" off exposures\.sky\. Importing.*Removed pii taken off by tester/);
  expect(done.html).not.toContain("/catalog/untag");
  expect(await readAudit(workspace.store, { actions: ["tag-removed"] }, 9)).toMatchObject([
    { actor: "tester", target: "exposures.sky", text: "pii", reason: form.reason },
  ]);
  expect([await first(), (await owner.get(`/review/${sky.id}`)).text]).toEqual([
    sky.id,
    expect.stringContaining("Approve and write"),
  ]);
  expect((await owner.submit("/catalog/untag", form)).text).toMatch(
    /Nothing was saved.*has no tag "pii".*The weather is nobody's/,
  );
});

test("the command line takes off a tag or a term that marks, and says where the column stays personal", async () => {
  const { place } = await observatory({
    catalog: {
      terms: [{ name: "Sensitive", definition: "Not to be shown." }],
      tables: [
        {
          name: "observers",
          columns: [
            { name: "email", tags: ["PII"] },
            { name: "badge", terms: ["Sensitive"] },
          ],
        },
      ],
    },
  });
  const untag = (...args) => cli(place.dir).run("catalog", "untag", ...args, "--reason", "A slip", "--json");
  expect(JSON.parse((await untag("observers.email", "core")).out).error.message).toContain('It has "PII"');
  expect(JSON.parse((await untag("Observers.EMAIL", "pii")).out)).toMatchObject({ tag: "PII", stillPersonal: true });
  expect(JSON.parse((await untag("observers.badge", "sensitive")).out)).toMatchObject({ stillPersonal: false });
  expect((await cli(place.dir).run("catalog", "history", "observers")).out).toContain("taken off");
});
