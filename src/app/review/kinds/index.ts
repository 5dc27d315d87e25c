import type { Draft } from "../../../proposals/proposal.js";
import { healing } from "./healing.js";
import { impact } from "./impact.js";
import { incident } from "./incident.js";
import type { ProposalKind } from "./kind.js";
import { upkeep } from "./upkeep.js";

export const KINDS: Readonly<Record<Draft["kind"], ProposalKind>> = { healing, upkeep, impact, incident };
