// Loaded before promptfoo, which sends one event even with its telemetry switched off. This keeps it on the machine.
import { Socket } from "node:net";

globalThis.fetch = async () => new Response(null, { status: 204 });
Socket.prototype.connect = () => {
  throw new Error("The benchmark makes no connections.");
};
