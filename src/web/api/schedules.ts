import { z } from "zod";
import { describeSchedule, listSchedules, showSchedule } from "../../app/schedules/describe-schedules.js";
import { addSchedule, MAX_REPEAT, pauseSchedule, removeSchedule } from "../../app/schedules/edit-schedules.js";
import { NEWS_KINDS } from "../../schedules/news.js";
import { STEPS } from "../../schedules/schedule.js";
import { startSchedule } from "../../server/worker/schedules.js";
import { type Operation, operation } from "./operation.js";
import { showJob } from "./replies.js";
import { job, listOf, SHAPES } from "./shapes.js";

const [text, maybe] = [z.string(), z.string().nullable()];
const step = z.enum(STEPS);
const items = z.array(
  z.object({ kind: z.enum(NEWS_KINDS), name: maybe, detail: maybe, count: z.int(), path: text, url: maybe }),
);
const schedule = z.object({
  id: text,
  name: text,
  cron: text,
  timeZone: text,
  steps: z.array(step),
  suite: z.object({ id: maybe.describe("Null for a file"), name: text, gone: z.boolean() }).nullable(),
  repeat: z.int(),
  agentCalls: z.int().describe("Its suite's, each time"),
  paused: z.boolean(),
  nextTimes: z.array(text),
  late: z.boolean().describe("Its time has passed, and no worker has fired it"),
  skippedAt: maybe.describe("Its latest time, if it was still running from the one before"),
  job: maybe.describe("Its job that is waiting or running"),
  last: z
    .object({
      at: text,
      job: maybe,
      cancelled: z.boolean(),
      steps: z.array(
        z.object({ step, status: z.enum(["fine", "wrong", "partial", "not_run"]), summary: text, run: maybe }),
      ),
      digest: maybe.describe("Null where nothing was new"),
    })
    .nullable(),
  lastDigest: z
    .object({
      id: text,
      at: text,
      first: z.boolean(),
      counts: z.partialRecord(z.enum(NEWS_KINDS), z.int()),
      general: items,
      groups: z.array(z.object({ owner: maybe, items, more: z.int() })),
      moreOwners: z.int(),
    })
    .nullable(),
});
SHAPES.add(schedule, { id: "Schedule" });

function pausing(action: "pause" | "resume", summary: string): Operation {
  return operation({
    name: `${action}Schedule`,
    route: `post /schedules/:id/${action}`,
    scope: "run",
    summary,
    reply: schedule,
    handle: async (workspace, id) =>
      describeSchedule(workspace, await pauseSchedule(workspace, id, action === "pause")),
  });
}

export const SCHEDULE_OPERATIONS: readonly Operation[] = [
  operation({
    name: "listSchedules",
    route: "get /schedules",
    summary: "The schedules, each with its next times, its last outcome and its last digest",
    reply: listOf(schedule),
    handle: async (workspace) => ({ items: await listSchedules(workspace), more: false }),
  }),
  operation({
    name: "addSchedule",
    route: "post /schedules",
    scope: "run",
    status: 201,
    summary: "Add a schedule",
    takes: {
      name: text,
      cron: text.describe("Five fields, and at most once an hour"),
      timeZone: text.default("UTC"),
      suite: text.optional().describe("Its id or its name"),
      repeat: z.int().min(1).max(MAX_REPEAT).default(1),
      catalog: z.boolean().default(false).describe("Check the catalog against the data"),
      checks: z.boolean().default(false).describe("Run the data checks"),
    },
    reply: schedule,
    handle: async (workspace, _, input) => describeSchedule(workspace, await addSchedule(workspace, input)),
  }),
  operation({
    name: "getSchedule",
    route: "get /schedules/:id",
    summary: "One schedule",
    reply: schedule,
    handle: showSchedule,
  }),
  operation({
    name: "runSchedule",
    route: "post /schedules/:id/run",
    scope: "run",
    status: 202,
    summary: "Run it now. Poll the job until it is done",
    reply: job,
    handle: async (workspace, id) => showJob(workspace, await startSchedule(workspace, id)),
  }),
  pausing("pause", "Keep it from firing"),
  pausing("resume", "Let it fire again, from its next time on"),
  operation({
    name: "removeSchedule",
    route: "post /schedules/:id/remove",
    scope: "run",
    summary: "Remove it, and cancel its job",
    reply: z.object({ id: text, name: text }),
    handle: removeSchedule,
  }),
];
