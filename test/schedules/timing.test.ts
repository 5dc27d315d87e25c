import { expect, test } from "vitest";
import { PRESETS } from "../../src/schedules/presets.js";
import { checkTiming, nextTimes } from "../../src/schedules/timing.js";

const NOW = new Date("2030-01-01T00:10:00Z");

// In 2030, Berlin's clocks go forward on 31 March and back on 27 October, each at 01:00 UTC.
test.each([
  ["a zone that is half an hour off", "0 3 * * *", "Asia/Kolkata", "01-01T00:00", ["01-01T21:30", "01-02T21:30"]],
  ["a weekday, which is the zone's", "0 7 * * 1", "Pacific/Auckland", "01-01T00:00", ["01-06T18:00", "01-13T18:00"]],
  ["the wall clock's time in summer", "0 7 * * *", "Europe/Berlin", "03-30T00:00", ["03-30T06:00", "03-31T05:00"]],
  ["a time that spring leaves out", "30 2 * * *", "Europe/Berlin", "03-30T12:00", ["03-31T01:00", "04-01T00:30"]],
  ["the same in a list", "30 2,14 * * *", "Europe/Berlin", "03-30T20:00", ["03-31T01:00", "03-31T12:30"]],
  ["a time that autumn has twice", "30 2 * * *", "Europe/Berlin", "10-26T12:00", ["10-27T00:30", "10-28T01:30"]],
  ["the same in a list", "30 2,14 * * *", "Europe/Berlin", "10-26T20:00", ["10-27T00:30", "10-27T13:30"]],
  ["no repeat in the repeated hour", "30 2 * * *", "Europe/Berlin", "10-27T01:10", ["10-28T01:30", "10-29T01:30"]],
  ["each real hour", "0 * * * *", "Europe/Berlin", "10-26T23:30", ["10-27T00:00", "10-27T01:00", "10-27T02:00"]],
])("%s: %s in %s", (_, cron, timeZone, from, expected) => {
  // As a worker does it: each time from a moment after the one before.
  let now = new Date(`2030-${from}Z`);
  const fired = expected.map(() => {
    const [next] = nextTimes({ cron, timeZone }, now, 1);
    now = new Date(Date.parse(next) + 4000);
    return next.slice(5, 16);
  });
  expect(fired).toEqual(expected);
});

test.each([
  ["", "is empty"],
  ["every night", "is no cron expression. It takes a minute, an hour"],
  ["0 0 3 * * *", "is no cron expression"],
  ["2030-01-01T03:00:00", "is no cron expression"],
  ["@reboot", "is no cron expression"],
  ["0 25 * * *", 'has "25" as its hour'],
  ["0 3 * * 9", 'has "9" as its weekday'],
  ["0 3 30 2 *", "never fires"],
  ["* * * * *", "more often than once an hour"],
  ["*/30 * * * *", "more often than once an hour"],
  ["0,59 3 1 1 *", "more often than once an hour"],
  [`${"1,".repeat(200)}1 * * * *`, "longer than 200 characters"],
])("the cron expression %j is refused: %s", (cron, problem) => {
  expect(() => checkTiming({ cron, timeZone: "UTC" }, NOW)).toThrow(problem);
});

test.each(["Berlin", "+02:00", ""])("%j is refused as a time zone", (timeZone) => {
  expect(() => checkTiming({ cron: "0 3 * * *", timeZone }, NOW)).toThrow("is no time zone. Name one such as");
});

test("usual expressions are taken, and tidied", () => {
  for (const cron of [
    "@daily",
    "@hourly",
    "0 0 29 2 *",
    "15 6 * * MON-FRI",
    ...Object.values(PRESETS).map((p) => p.cron),
  ])
    expect(checkTiming({ cron, timeZone: "UTC" }, NOW).cron).toBe(cron);
  expect(checkTiming({ cron: " 0  3\t* * *\n", timeZone: " europe/berlin " }, NOW)).toEqual({
    cron: "0 3 * * *",
    timeZone: "Europe/Berlin",
  });
});
