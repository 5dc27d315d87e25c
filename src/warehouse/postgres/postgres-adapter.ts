import type { ServerAdapter } from "../adapter.js";

export const postgres: ServerAdapter = {
  dialect: "postgres",
  schemes: ["postgresql", "postgres"],
  port: 5432,
  passwordVariable: "PGPASSWORD",
  driver: async () => (await import("./postgres.js")).driver,
};
