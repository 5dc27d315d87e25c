import type { Route } from "../route.js";
import { accountRoutes } from "./account.js";
import { askRoutes } from "./ask.js";
import { catalogRoutes } from "./catalog/tables.js";
import { upkeepRoutes } from "./catalog/upkeep.js";
import { auditRoutes } from "./history/audit.js";
import { memoryRoutes } from "./history/memory.js";
import { impactRoutes } from "./impact.js";
import { incidentRoutes } from "./incidents.js";
import { jobRoutes } from "./jobs.js";
import { overviewRoutes } from "./overview.js";
import { questionRoutes } from "./question.js";
import { answerRoutes } from "./review/answer.js";
import { confirmRoutes } from "./review/confirm-questions.js";
import { reviewRoutes } from "./review/proposal.js";
import { queueRoutes } from "./review/queue.js";
import { runRoutes } from "./runs.js";
import { scheduleRoutes } from "./schedules.js";
import { settingsRoutes } from "./settings.js";
import { signInRoutes } from "./sign-in.js";
import { suiteRoutes } from "./suites.js";

/** Every route there is. A test walks this list as a stranger, and as a user of another workspace. */
export const ROUTES: readonly Route[] = [
  ...signInRoutes,
  ...accountRoutes,
  ...overviewRoutes,
  ...askRoutes,
  ...suiteRoutes,
  ...confirmRoutes,
  ...runRoutes,
  ...questionRoutes,
  ...queueRoutes,
  ...reviewRoutes,
  ...answerRoutes,
  ...impactRoutes,
  ...incidentRoutes,
  ...scheduleRoutes,
  ...memoryRoutes,
  ...auditRoutes,
  ...catalogRoutes,
  ...upkeepRoutes,
  ...settingsRoutes,
  ...jobRoutes,
];
