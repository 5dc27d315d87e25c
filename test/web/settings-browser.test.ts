import { expect, test } from "vitest";
import { CHROMIUM, inspect, openPage } from "../support/browser.js";
import { openai } from "../support/fake-models.js";
import { describeWith } from "../support/needs.js";
import { serve } from "../support/server.js";
import { openSite } from "../support/site.js";
import { LOOPBACK_ALLOWED } from "../support/tenant.js";
import { idIn } from "../support/web-user.js";

describeWith(CHROMIUM, "in Chromium", () => {
  test("the settings show each tone, keep or forget a secret as asked, and a run offers a new one", {
    timeout: 600_000,
  }, async () => {
    const model = await serve(({ text }) =>
      text.includes("Why?") ? { status: 404, body: "No." } : openai.reply({ sql: "SELECT 2" }),
    );
    const { address, member } = await openSite({ settings: { ...LOOPBACK_ALLOWED, concurrency: 1 }, filled: false });
    const user = await member("owl@example.com");
    const page = await openPage(address);
    await page.context().addCookies([...user.cookies].map(([name, value]) => ({ name, value, url: address })));
    const press = async (name, shown) => {
      await page.getByRole("button", { name, exact: true }).click();
      await page.locator(shown).first().waitFor();
    };
    const fill = (label, value) => page.getByLabel(label, { exact: true }).fill(value);
    const lastKey = () => model.requests.at(-1).headers.authorization;

    await page.goto("/settings");
    const file = (name, text) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
    await page
      .locator("#field-files")
      .setInputFiles([file("Sales Report (1).csv", "id,sum\n1,5\n"), file("bare.csv", "1,a\n2,b\n")]);
    await press("Upload", "#warehouse .notice.warn");
    await page.getByText("Remove it", { exact: true }).click();
    await inspect(page, "settings-upload");

    await page.getByLabel("Provider").selectOption("openai");
    for (const [label, value] of [
      ["Model name", "m"],
      ["Base URL", model.url],
      ["API key", "my-key"],
    ])
      await fill(label, value);
    await press("Save the model", "#model .notice.good");
    await page.goto("/settings");
    await fill("Base URL", `${model.url}/`);
    await press("Save the model", "#model .notice.good");
    expect(lastKey()).toBe("Bearer my-key");

    const suite = await user.submit("/suites", {
      file: new File(
        ['[{"question": "How many?", "sql": "SELECT 2"}, {"question": "Why?", "sql": "SELECT 2"}]'],
        "s.json",
      ),
    });
    const run = `/runs/${idIn(await user.submit(`/suites/${idIn(suite, "s")}/run`), "run")}`;
    await page.goto("/settings");
    await fill("Model name", "other");
    await page.getByLabel("Forget the saved key").check();
    await press("Save the model", "#model .notice.good");
    expect(lastKey()).toBeUndefined();

    await fill("URL", model.url);
    await fill("Its value", "my-secret");
    await press("Save the agent", "#agent .notice.bad");
    await inspect(page, "settings-failure");
    await page.goto("/settings");
    await fill("Header", "");
    await press("Save the agent", "#agent .notice.bad");
    expect([model.requests.at(-2).headers.authorization, lastKey()]).toEqual(["my-secret", undefined]);

    await page.goto(run);
    await inspect(page, "run-replaced");
    await page.getByRole("button", { name: "Start a new run" }).click();
    await page.waitForURL(({ pathname }) => pathname.startsWith("/runs/") && pathname !== run);
  });
});
