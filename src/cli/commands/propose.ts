import type { HealOptions } from "../../app/healing/heal-run.js";
import * as drafting from "../../app/healing/propose.js";
import type { Workspace } from "../../app/project/workspace.js";
import * as revising from "../../app/review/revise.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";
import { showProposal } from "./proposals.js";

export function propose(
  session: Session,
  target: string,
  options: drafting.ProposeOptions & { question?: string[] },
): Promise<number> {
  return show(session, (workspace) => drafting.propose(workspace, target, { ...options, questions: options.question }));
}

export function edit(session: Session, id: string, options: revising.EditOptions): Promise<number> {
  return show(session, (workspace) => revising.edit(workspace, id, options));
}

export function redraft(session: Session, id: string, options: HealOptions): Promise<number> {
  return show(session, (workspace) => revising.redraft(workspace, id, options));
}

function show(session: Session, draft: (workspace: Workspace) => Promise<drafting.Proposed>): Promise<number> {
  return session.withWorkspace(async (workspace) => {
    const { proposal, outage } = await draft(workspace);
    await showProposal(session, workspace, proposal);
    return outage ? EXIT.outage : EXIT.ok;
  });
}
