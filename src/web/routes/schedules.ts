import { listSchedules, showSchedule } from "../../app/schedules/describe-schedules.js";
import { addSchedule, pauseSchedule, removeSchedule } from "../../app/schedules/edit-schedules.js";
import { describeSuite } from "../../app/suites/describe-suites.js";
import { FieldError } from "../../core/errors.js";
import { count } from "../../core/prose.js";
import { Outbox } from "../../incidents/outbox.js";
import * as words from "../../reports/schedules/words.js";
import { isPreset, PRESETS } from "../../schedules/presets.js";
import type { Form } from "../../server/connections/connections.js";
import { startSchedule } from "../../server/worker/schedules.js";
import { StoredSuites } from "../../suites/stored-suites.js";
import { get, type MemberVisit, post, postForm, type Route, type View } from "../route.js";

async function listPage({ workspace }: MemberVisit): Promise<View> {
  const schedules = await listSchedules(workspace);
  const stored = await new StoredSuites(workspace.store).list();
  const suites = await Promise.all(stored.map((suite) => describeSuite(workspace, suite)));
  const zones = ["UTC", ...schedules.map(({ timeZone }) => timeZone), ...Intl.supportedValuesOf("timeZone")];
  const data = {
    ...{ ...words, schedules, zones: [...new Set(zones)] },
    presets: Object.entries(PRESETS).map(([name, { label }]) => [name, label]),
    suites: suites.map(({ id, name, size, unconfirmed }) => [
      id,
      `${name} (${count(size - unconfirmed, "agent call")})`,
    ]),
    hasWebhook: Boolean(workspace.settings.incidents.webhook),
  };
  return { view: "schedules", title: "Schedules", data, values: { timeZone: schedules.at(-1)?.timeZone, repeat: "1" } };
}

async function schedulePage({ workspace, params }: MemberVisit): Promise<View> {
  const schedule = await showSchedule(workspace, params.id ?? "");
  const { lastDigest } = schedule;
  const unsent = await new Outbox(workspace.store).unsent();
  const data = {
    ...{ ...words, schedule },
    waits: unsent.some(({ id }) => id === lastDigest?.id),
    problem: unsent[0]?.problem,
    hasWebhook: Boolean(workspace.settings.incidents.webhook),
  };
  return { view: "schedule", title: schedule.name, data };
}

function cronIn({ when = "", cron = "" }: Form): string {
  if (!isPreset(when)) return cron;
  if (cron.trim() === "" || cron.trim() === PRESETS[when].cron) return PRESETS[when].cron;
  throw new FieldError("cron", 'To use this, choose "By a cron expression" above. Otherwise leave it empty.');
}

function pausing(action: "pause" | "resume"): Route {
  return post(`/schedules/:id/${action}`, "owner", async ({ workspace, params }) => {
    const { id } = await pauseSchedule(workspace, params.id ?? "", action === "pause");
    return { redirect: `/schedules/${id}` };
  });
}

export const scheduleRoutes: readonly Route[] = [
  get("/schedules", "reviewer", listPage),
  postForm("/schedules", "owner", listPage, async ({ workspace, form }) => {
    const { id } = await addSchedule(workspace, {
      name: form.name ?? "",
      cron: cronIn(form),
      timeZone: form.timeZone,
      suite: form.suite || undefined,
      repeat: Number(form.repeat || 1),
      catalog: Boolean(form.catalog),
      checks: Boolean(form.checks),
    });
    return { redirect: `/schedules/${id}` };
  }),
  get("/schedules/:id", "reviewer", schedulePage),
  post("/schedules/:id/run", "owner", async ({ workspace, params }) => ({
    redirect: `/jobs/${await startSchedule(workspace, params.id ?? "")}`,
  })),
  pausing("pause"),
  pausing("resume"),
  post("/schedules/:id/remove", "owner", async ({ workspace, params }) => {
    await removeSchedule(workspace, params.id ?? "");
    return { redirect: "/schedules" };
  }),
];
