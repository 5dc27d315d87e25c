import { z } from "zod";
import { decideStored, waitingIn } from "../../app/suites/confirm-stored.js";
import { questionRevision } from "../../app/suites/question-changes.js";
import { FIRST_SUITE } from "../../app/upkeep/draft-suite.js";
import { readExactPage, slicesOf } from "../../core/page.js";
import { StoredSuites } from "../../suites/stored-suites.js";
import { each } from "../route.js";
import { type Operation, operation } from "./operation.js";
import { page, start } from "./replies.js";
import * as shapes from "./shapes.js";

const seen = z
  .array(z.strictObject({ id: z.string(), revision: z.string() }))
  .max(1000)
  .default([]);

export const DRAFT_OPERATIONS: readonly Operation[] = [
  operation({
    name: "draftSuite",
    route: "post /suites/draft",
    scope: "run",
    status: 202,
    summary: "Draft unconfirmed questions from the catalog, into the suite of this name",
    takes: {
      name: z.string().trim().min(1).max(100).default(FIRST_SUITE),
      limit: z.int().min(1).max(1000).optional().describe("The most drafts that may wait in it. By default, 10"),
    },
    reply: shapes.job,
    handle: (workspace, _, input) => start(workspace, { kind: "draft-suite", ...input }),
  }),
  operation({
    name: "listUnconfirmed",
    route: "get /suites/:id/unconfirmed",
    summary: "A suite's questions that a person has yet to confirm",
    takes: { page },
    reply: shapes.listOf(shapes.unconfirmed),
    handle: async (workspace, id, input) => {
      const waiting = await waitingIn(workspace, await new StoredSuites(workspace.store).get(id));
      return each(await readExactPage(input.page, slicesOf(waiting)), (one) => ({
        ...one,
        revision: questionRevision(one),
      }));
    },
  }),
  operation({
    name: "confirmQuestions",
    route: "post /suites/:id/confirm",
    scope: "run",
    summary: "Confirm or drop unconfirmed questions, as a person saw them: all of these, or none",
    takes: { confirm: seen, drop: seen },
    reply: z.object({ waiting: z.int().describe("How many are still unconfirmed") }),
    handle: async (workspace, id, input) => {
      const shelf = new StoredSuites(workspace.store);
      const suite = await shelf.get(id);
      const decisions = (["confirm", "drop"] as const).flatMap((decision) =>
        input[decision].map((one) => ({ ...one, decision })),
      );
      await decideStored(workspace, suite, decisions);
      return { waiting: (await shelf.counts(suite)).unconfirmed };
    },
  }),
];
