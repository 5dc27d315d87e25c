import type { Migration } from "kysely";
import * as start from "./001-start.js";
import * as journal from "./002-journal.js";
import * as web from "./003-web.js";
import * as runs from "./004-runs.js";
import * as impact from "./005-impact.js";
import * as incidents from "./006-incidents.js";
import * as team from "./007-team.js";
import * as oneShape from "./008-one-shape.js";
import * as accounts from "./009-accounts.js";
import * as deletedSuites from "./009-deleted-suites.js";
import * as memberOwners from "./009-member-owners.js";
import * as recordedHistory from "./009-recorded-history.js";
import * as runConnections from "./009-run-connections.js";
import * as schedules from "./010-schedules.js";
import * as catalogChecks from "./011-catalog-checks.js";
import * as catalogRevision from "./012-catalog-revision.js";

/** Only ever added to: a released migration has run on users' data. */
export const MIGRATIONS: Readonly<Record<string, Migration>> = {
  "001-start": start,
  "002-journal": journal,
  "003-web": web,
  "004-runs": runs,
  "005-impact": impact,
  "006-incidents": incidents,
  "007-team": team,
  "008-one-shape": oneShape,
  "009-accounts": accounts,
  "009-deleted-suites": deletedSuites,
  "009-member-owners": memberOwners,
  "009-recorded-history": recordedHistory,
  "009-run-connections": runConnections,
  "010-schedules": schedules,
  "011-catalog-checks": catalogChecks,
  "012-catalog-revision": catalogRevision,
};
