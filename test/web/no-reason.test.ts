import { expect, test } from "vitest";
import { approve, revert } from "../../src/app/review/decide.js";
import { healed } from "../support/healing.js";
import { openSite } from "../support/site.js";

test("a revert with no reason puts no words in anyone's mouth", async () => {
  const { workspace, id, heal } = await healed();
  await approve(workspace, id);
  await revert(workspace, id);
  const [question] = (await heal()).proposals;
  const user = await (await openSite({ workspace, jobs: false })).operator();
  expect((await user.get(`/review/${id}`)).text).toContain("Its changes were taken back.");
  const { text } = await user.get(`/review/${question.id}/answer`);
  expect(text).toContain("This was written, and then taken back");
  expect(text).not.toContain("said");
  expect((await user.get("/audit?kind=reverts")).text).not.toContain("Why:");
});
