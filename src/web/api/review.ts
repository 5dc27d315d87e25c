import { z } from "zod";
import { withStandingMeanings } from "../../app/review/since-drafted/standing-meanings.js";
import { readExactPage, slicesOf } from "../../core/page.js";
import { StoredIncidents } from "../../incidents/stored-incidents.js";
import { answerNow, approveNow, rejectNow } from "../../server/decisions.js";
import { type Operation, operation } from "./operation.js";
import { page, showJob } from "./replies.js";
import * as shapes from "./shapes.js";

const digest = z.string().describe("That of the proposal as the person saw it");

export const REVIEW_OPERATIONS: readonly Operation[] = [
  operation({
    name: "listProposals",
    route: "get /proposals",
    summary: "The proposals, newest first",
    takes: { page, status: shapes.proposalStatus.optional() },
    reply: shapes.listOf(shapes.proposal),
    handle: async (workspace, _, input) => {
      const statuses = input.status ? [input.status] : shapes.proposalStatus.options;
      return readExactPage(input.page, (offset, limit) => workspace.proposals.withStatus(statuses, offset, limit));
    },
  }),
  operation({
    name: "getProposal",
    route: "get /proposals/:id",
    summary: "One proposal",
    reply: shapes.proposal,
    handle: async (workspace, id) => withStandingMeanings(workspace.store, await workspace.proposals.get(id)),
  }),
  operation({
    name: "approveProposal",
    route: "post /proposals/:id/approve",
    scope: "decide",
    status: 202,
    summary: "Record a person's approval. The job writes the proposal, reads it back and proves it",
    takes: { digest },
    reply: shapes.job,
    handle: async (workspace, id, { digest }) => showJob(workspace, await approveNow(workspace, { id, digest })),
  }),
  operation({
    name: "rejectProposal",
    route: "post /proposals/:id/reject",
    scope: "decide",
    summary: "Turn a proposal down. Later drafts respect the reason",
    takes: { digest, reason: z.string(), wording: z.string().optional().describe("What the next draft should say") },
    reply: shapes.proposal,
    handle: (workspace, id, input) => rejectNow(workspace, { id, digest: input.digest }, input.reason, input.wording),
  }),
  operation({
    name: "answerProposal",
    route: "post /proposals/:id/answer",
    scope: "decide",
    status: 202,
    summary: "Pass on a person's answer to a proposal's question. The job checks it, and makes it a proposal",
    takes: {
      boxes: z.record(z.string(), z.string()).optional().describe("By the id of a row or a box of the question's form"),
      text: z.string().optional().describe("Free words, beside the boxes or in their place"),
      owner: z.string().optional().describe("One of the question's choices"),
    },
    reply: shapes.job,
    handle: async (workspace, id, given) => showJob(workspace, await answerNow(workspace, id, given)),
  }),
  operation({
    name: "listIncidents",
    route: "get /incidents",
    summary: "The incidents that have not ended",
    takes: { page },
    reply: shapes.listOf(shapes.incident),
    handle: async ({ store }, _, input) => readExactPage(input.page, slicesOf(await new StoredIncidents(store).live())),
  }),
];
