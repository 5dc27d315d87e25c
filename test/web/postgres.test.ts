import { expect, test } from "vitest";
import { ROUTES } from "../../src/web/routes/index.js";
import { POSTGRES } from "../support/databases.js";
import { describeWith } from "../support/needs.js";
import { openSite } from "../support/site.js";
import { usePostgres } from "../support/stores.js";
import { LOOPBACK_ALLOWED, pathFor, tenant } from "../support/tenant.js";
import { digestIn } from "../support/web-user.js";

describeWith(POSTGRES, "with the store on Postgres", () => {
  const store = usePostgres();

  test("a user goes from sign-up to PASSED, memory and revert, and every page opens", {
    timeout: 300_000,
  }, async () => {
    const { signUp } = await openSite({ env: store.env(), settings: LOOPBACK_ALLOWED, filled: false });
    const withSample = async (email) => {
      const user = await signUp(email);
      await user.submit("/account/sample");
      expect((await user.get("/suites")).text).toContain("33 questions");
      await user.submit("/account/own");
      return user;
    };
    const own = await tenant({ signUp: withSample }, "apples", "orchard");
    const { user, ids, receipt, pending } = own;
    const says = async (path, form) => (await user.submit(path, form)).text;
    expect(receipt.text).toContain("PASSED");
    for (const route of ROUTES.filter(({ method, path }) => method === "get" && !/:token|download/.test(path)))
      expect((await user.get(pathFor(route, own, "apples"))).status, route.path).toBe(200);
    const failures = await user.get(`/runs/${ids.run}?fault=catalog`);
    expect(failures.html.split('<li class="verdict">').length - 1).toBe(2);

    const again = await user.submit(`/suites/${ids.suite}/run`);
    expect((await user.get(`${again.path}/compare?with=${ids.run}`)).text).toMatch(/1 fixed.*Verdicts that changed/);
    const edit = { digest: digestIn(pending), text: "'Q' means red." };
    expect(await says(`${pending.path}/edit`, edit)).toContain("which is not a value of apples.");
    expect(await says(`/memory/${ids.entry}/status`, { status: "standing" })).toContain("Make it ordinary");
    expect(await says(`${receipt.path}/revert`, { reason: "Only a test" })).toContain("Reverted");
    expect((await user.get("/catalog/table?name=apples")).text).toContain("reverted by apples@example.com");
    expect(await says(`/runs/${ids.ask}/question/wrong`, { id: "ask" })).toContain("A person marked the answer wrong");
    expect(await says("/catalog/learn", { logs: new File(["SELECT 1"], "log.sql") })).toContain("takes no query logs");
    expect(await says("/account/tokens", { name: "Nightly CI" })).toContain("Your new token");
  });
});
