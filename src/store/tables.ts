// The store's rows. Times are ISO text and a `body` is JSON, so that every query is plain SQL on any database.

interface Owned {
  workspace_id: string;
}

/** A row that was added in its turn. `Store.stamp` makes these. */
export interface Stamp {
  id: string;
  number: number;
  created_at: string;
}

/** A part that does not apply is the empty string, because it belongs to a primary key. */
export interface FactKeyRow {
  kind: string;
  table_name: string;
  column_name: string;
  name: string;
}

export interface Tables {
  workspaces: {
    id: string;
    created_at: string;
    next_number: number;
    /** New with each write to the embedded catalog. */
    catalog_revision: string | null;
    name: string | null;
    /** A web user's own settings, encrypted. */
    connections: string | null;
    /** 1 for a copy of the sample. Null until a server has looked. */
    sample: number | null;
  };
  accounts: { id: string; email: string; password: string | null; created_at: string; last_workspace: string | null };
  /** The forms that have been acted on, each with its answer, encrypted. */
  sent_forms: { key: string; answer: string; created_at: string };
  /** Here and in `invitations`, `token` is a hash of what the browser holds. */
  sessions: Owned & { token: string; account_id: string; created_at: string; seen_at: string };
  /** `owners` is a JSON list of the catalog's owners that the member stands for. */
  members: Owned & { account_id: string; role: string; owners: string | null };
  invitations: Owned & { token: string; role: string; expires_at: string };
  api_tokens: Owned & {
    id: string;
    token: string;
    account_id: string;
    name: string;
    scopes: string;
    created_at: string;
  };
  /** A workspace's files, in base64 parts, where other machines must reach them. */
  files: Owned & { path: string; part: number; bytes: string };
  /** Which worker has a part of a shared run. `holder` names its lease. */
  run_claims: Owned & { run_id: string; part: number; holder: string; done: number };
  suites: Owned & { id: string; name: string; number: number };
  suite_questions: Owned & { suite_id: string; id: string; position: number; body: string };
  /** A suite's rows, or one question's, that can be put back. `from_suite` is empty for a whole suite. */
  deleted_suites: Owned & Stamp & { from_suite: string; title: string; body: string };
  jobs: Owned &
    Stamp & {
      lane: string;
      status: string;
      actor: string;
      task: string;
      turn_at: string;
      done: number;
      total: number;
      starts: number;
      run_id: string | null;
      outcome: string | null;
    };
  /** These two are derived from `attempts`, and made again whenever they are missing. */
  run_digests: Owned & { run_id: string; body: string };
  run_results: Owned & {
    run_id: string;
    run_number: number;
    position: number;
    question_id: string;
    question_key: string;
    verdict: string;
    fault: string;
    body: string;
  };
  catalog_facts: Owned &
    FactKeyRow & {
      value: string;
      position: number;
      source: string;
      /** For a fact that a proposal wrote: the imported text that it builds on. */
      base: string | null;
    };
  catalog_history: Owned &
    FactKeyRow & {
      number: number;
      old_value: string | null;
      new_value: string | null;
      /** The old value's place and source, as JSON, so that a revert can put them back. */
      old_fact: string | null;
      source: string;
      reference: string | null;
      actor: string;
      created_at: string;
    };
  /** What each source last said of a text or key, and which approved edits of it were exported. */
  catalog_sources: Owned & FactKeyRow & { body: string };
  catalog_nodes: Owned & { urn: string; body: string };
  impacts: Owned & Stamp & { summary: string; body: string };
  incidents: Owned & {
    id: string;
    number: number;
    check_key: string;
    status: string;
    proposal_id: string | null;
    body: string;
  };
  outbox: Owned & {
    id: string;
    number: number;
    body: string;
    tries: number;
    sent_at: string | null;
    problem: string | null;
  };
  /** `next_at` is null while it is paused. `body`, and all from `last` on, are JSON. */
  schedules: Owned &
    Stamp & { body: string } & Record<
      "next_at" | "skipped_at" | "last" | "digest" | "known" | "round" | "held",
      string | null
    >;
  catalog_checks: Owned & { table_name: string; checked_at: string; body: string };
  datahub_writes: Owned & { urn: string; field: string; body: string };
  runs: Owned &
    Stamp & { status: string; note: string | null; suite: string | null; body: string; milliseconds: number | null };
  run_questions: Owned & { run_id: string; id: string; position: number; body: string };
  /** `verdict` is the one that counts, so an unchecked pass is `unjudged` here. */
  attempts: Owned & {
    run_id: string;
    question_id: string;
    repeat: number;
    verdict: string;
    context_id: string | null;
    body: string;
  };
  /** The last attempt that was made from the same inputs. */
  latest_answers: Owned & { key: string; run_id: string; question_id: string };
  /** A whole catalog as a run read it: JSON, deflated, in base64. */
  catalog_states: Owned & { id: string; packed: string };
  contexts: Owned & { id: string; text: string };
  proposals: Owned &
    Stamp & {
      status: string;
      digest: string;
      body: string;
      decided_by: string | null;
      decided_at: string | null;
      reason: string | null;
      proof: string | null;
      proof_note: string | null;
      journal: string | null;
    };
  audit: Owned & {
    number: number;
    created_at: string;
    actor: string;
    action: string;
    subject: string;
    target: string;
    table_name: string | null;
    text: string | null;
    reason: string | null;
    detail: string;
    /** All of those in lower case, to search. SQLite's own `lower` knows only ASCII. */
    words: string;
  };
  leases: Owned & { name: string; token: string; host: string; pid: number; expires_at: string };
  memory: Owned & Stamp & { rule: string; table_name: string; column_name: string; body: string };
}
