import { createInterface } from "node:readline";
import type { Session } from "./session.js";

/** Gives the next line that is typed, or undefined once the input has ended. */
export type Prompt = (text: string) => Promise<string | undefined>;

export async function withPrompt<T>(session: Session, work: (prompt: Prompt) => Promise<T>): Promise<T> {
  const { stdin } = session.terminal;
  const input = createInterface({ input: stdin, terminal: false });
  const typed = input[Symbol.asyncIterator]();
  try {
    return await work(async (text) => {
      session.textStream.write(`\n${text} `);
      const { value, done } = await typed.next();
      if (done || !stdin.isTTY) session.textStream.write("\n");
      return done ? undefined : String(value).trim();
    });
  } finally {
    input.close();
  }
}
