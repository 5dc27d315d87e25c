import { createRequire } from "node:module";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { program } from "./programs.js";

export const CHROMIUM = program("chromium", [], "Install Debian's chromium package");
const AXE = createRequire(import.meta.url)("axe-core").source;

/** A page in a new browser. A script's error, or a breach of the content security policy, fails the test. */
export async function openPage(url) {
  const browser = await chromium.launch({ executablePath: CHROMIUM.path, args: ["--disable-gpu", "--disable-quic"] });
  const page = await browser.newPage({ baseURL: url, viewport: { width: 1280, height: 860 } });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && problems.push(message.text()));
  page.setDefaultTimeout(90_000);
  onTestFinished(async () => {
    await browser.close();
    expect(problems).toEqual([]);
  });
  return page;
}

/**
 * Holds the page to axe's serious and critical rules, and to its width, on a desktop in light and a phone in dark.
 * With SCREENSHOTS=DIR, it does all four ways and saves a picture of each.
 */
export async function inspect(page, name) {
  const folder = process.env.SCREENSHOTS;
  const ways = [
    ...(folder
      ? [
          [390, "light"],
          [1280, "dark"],
        ]
      : []),
    [390, "dark"],
    [1280, "light"],
  ];
  await page.waitForLoadState();
  await page.evaluate(AXE);
  for (const [width, colorScheme] of ways) {
    await page.setViewportSize({ width, height: 860 });
    await page.emulateMedia({ colorScheme });
    if (folder)
      await page.screenshot({
        path: `${folder}/${name}-${width}-${colorScheme}.png`,
        fullPage: true,
        caret: "initial",
      });
    const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"], preload: false }));
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect
      .soft(
        serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        `${name}, ${width}, ${colorScheme}`,
      )
      .toEqual([]);
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth), `${name} fits ${width}`)
      .toBeLessThanOrEqual(width);
  }
}
