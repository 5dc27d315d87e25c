import { z } from "zod";
import { reject } from "../../app/review/decide.js";
import { pageOf, readPage } from "../../core/page.js";
import { StoredIncidents } from "../../incidents/stored-incidents.js";
import { checkSeal, notPending } from "../../proposals/refusals.js";
import { type Operation, operation } from "./operation.js";
import { page, start } from "./replies.js";
import * as shapes from "./shapes.js";

const digest = z.string().describe("That of the proposal as the person saw it");

export const REVIEW_OPERATIONS: readonly Operation[] = [
  operation(
    {
      ...{
        name: "listProposals",
        method: "get",
        path: "/proposals",
        scope: "read",
        reply: shapes.listOf(shapes.proposal),
      },
      summary: "The proposals, newest first",
      takes: { page, status: shapes.proposalStatus.optional() },
    },
    ({ proposals }, _, input) =>
      readPage(input.page, (offset, limit) =>
        proposals.withStatus(input.status ? [input.status] : shapes.proposalStatus.options, offset, limit),
      ),
  ),
  operation(
    {
      name: "getProposal",
      method: "get",
      path: "/proposals/:id",
      scope: "read",
      summary: "One proposal",
      takes: {},
      reply: shapes.proposal,
    },
    ({ proposals }, id) => proposals.get(id),
  ),
  operation(
    {
      ...{
        name: "approveProposal",
        method: "post",
        path: "/proposals/:id/approve",
        scope: "decide",
        status: 202,
        reply: shapes.job,
      },
      summary: "Pass on a person's approval. The job writes the proposal, reads it back and proves it",
      takes: { digest },
    },
    async (workspace, id, input) => {
      const proposal = await workspace.proposals.get(id);
      checkSeal(proposal, input.digest);
      if (proposal.status !== "pending" && proposal.status !== "approved") throw notPending(proposal);
      return start(workspace, { kind: "approve", proposal: proposal.id, digest: input.digest });
    },
  ),
  operation(
    {
      ...{
        name: "rejectProposal",
        method: "post",
        path: "/proposals/:id/reject",
        scope: "decide",
        reply: shapes.proposal,
      },
      summary: "Turn a proposal down. Later drafts respect the reason",
      takes: { digest, reason: z.string(), wording: z.string().optional().describe("What the next draft should say") },
    },
    async (workspace, id, input) => {
      checkSeal(await workspace.proposals.get(id), input.digest);
      return reject(workspace, id, input.reason, input.wording);
    },
  ),
  operation(
    {
      name: "listIncidents",
      method: "get",
      path: "/incidents",
      scope: "read",
      summary: "The incidents that have not ended",
      takes: { page },
      reply: shapes.listOf(shapes.incident),
    },
    async ({ store }, _, input) => pageOf(await new StoredIncidents(store).live(), input.page),
  ),
];
