import type { Draft } from "../../../proposals/proposal.js";
import { check } from "./check.js";
import { healing } from "./healing.js";
import { impact } from "./impact.js";
import { incident } from "./incident.js";
import type { ProposalKind } from "./kind.js";
import { learn } from "./learn.js";
import { upkeep } from "./upkeep.js";

export const KINDS: Readonly<Record<Draft["kind"], ProposalKind>> = { healing, check, learn, upkeep, impact, incident };
