import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { port } from "../arguments.js";
import type { Cli } from "../command.js";

/** How long replies that are under way get, once the client has closed its end. */
const DRAIN_MILLISECONDS = 1000;

export function addMcp(program: Cli): void {
  program
    .add("mcp", "serve the catalog read-only over MCP, under DataHub's tool names")
    .option(
      "--port <N>",
      "serve HTTP on this loopback port, in place of standard input and output (0 takes any free port)",
      port,
    )
    .withoutRecovery()
    .inProject(async (session, workspace, flags: { port?: number }) => {
      const current = (await import("../../app/catalog/serve-mcp.js")).liveCatalog(workspace);
      if (flags.port !== undefined) {
        const { url } = workspace.own(await (await import("../../mcp/http.js")).listen(current, flags.port));
        session.finish({ url }, () => `Serving the catalog, read-only, until Ctrl-C:\n${url}`);
        // Only a signal ends it.
        return new Promise<void>(() => {});
      }
      const { StdioServerTransport } = await import("@modelcontextprotocol/sdk/server/stdio.js");
      const { catalogServer } = await import("../../mcp/tools.js");
      const { stdin, stdout } = session.terminal;
      await workspace.own(catalogServer(current)).connect(new StdioServerTransport(stdin, stdout));
      await once(stdin, "end");
      await sleep(DRAIN_MILLISECONDS);
    });
}
