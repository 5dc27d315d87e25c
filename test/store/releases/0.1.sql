-- The state that release 0.1 leaves after a run on the observatory, one approval and one rejection.
PRAGMA foreign_keys = OFF;
BEGIN TRANSACTION;
CREATE TABLE "attempts" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "run_id" text not null, "question_id" text not null, "verdict" text not null, "body" text not null, "repeat" integer not null, constraint "attempts_key" primary key ("workspace_id", "run_id", "question_id", "repeat"));
INSERT INTO "attempts" VALUES('project','run-90acc48e8b','second','fail','{"verdict":"fail","checked":true,"reason":"Expected South and got East.","notes":[],"sql":"SELECT domes.name\nFROM domes\nORDER BY domes.id DESC NULLS LAST\nLIMIT 1","confidence":0.3,"assumptions":["Nothing in the context explains \"second\"."],"result":{"columns":["name"],"rows":[["East"]],"rowCount":1},"expected":{"columns":["name"],"rows":[["South"]],"rowCount":1},"context":{"id":"bdb2fe634710349677739796da945e0b","from":"catalog","tokens":192,"tables":["domes","exposures","bands","targets","targets_new","observers"],"terms":[],"documents":[]},"diagnosis":{"fault":"agent","reason":"The agent found the right tables and columns, and built the wrong query from them.","gaps":[]},"usage":{"calls":0,"inputTokens":null,"outputTokens":null},"modelVersion":null,"milliseconds":1139}',0);
INSERT INTO "attempts" VALUES('project','run-90acc48e8b','bright','fail','{"verdict":"fail","checked":true,"reason":"Expected 3 and got 7.","notes":[],"sql":"SELECT COUNT(*)\nFROM exposures","confidence":0.3,"assumptions":["Nothing in the context explains \"bright\"."],"result":{"columns":["COUNT(*)"],"rows":[[7]],"rowCount":1},"expected":{"columns":["COUNT(*)"],"rows":[[3]],"rowCount":1},"context":{"id":"b64396413f598377edfc3b2678ddd35d","from":"catalog","tokens":192,"tables":["exposures","domes","bands","observers","targets","targets_new"],"terms":[],"documents":[]},"diagnosis":{"fault":"catalog","reason":"The glossary does not define \"bright exposures\".","gaps":[{"rule":"missing-term","table":"exposures","column":null,"term":"Bright exposures","confirmed":true,"evidence":["The question says \"bright exposures\", and the answer takes that as rows where exposures.snr > 50.","With that definition the answer is right, and the glossary does not define \"bright exposures\"."],"finding":{"kind":"term","formula":null,"condition":"exposures.snr > 50"}},{"rule":"missing-owner","table":"exposures","column":null,"confirmed":false,"evidence":["exposures has no owner to ask."],"finding":{"kind":"owner","candidate":null,"because":null}}]},"usage":{"calls":0,"inputTokens":null,"outputTokens":null},"modelVersion":null,"milliseconds":1223}',0);
INSERT INTO "attempts" VALUES('project','run-90acc48e8b','span','fail','{"verdict":"fail","checked":true,"reason":"Expected 122 and got 7320. The values differ by a factor of 60 (too large).","notes":[],"sql":"SELECT SUM(exposures.span)\nFROM exposures","confidence":0.9,"assumptions":[],"result":{"columns":["SUM(exposures.span)"],"rows":[[7320]],"rowCount":1},"expected":{"columns":["SUM(span) / 60"],"rows":[[122]],"rowCount":1},"context":{"id":"b64396413f598377edfc3b2678ddd35d","from":"catalog","tokens":192,"tables":["exposures","domes","bands","observers","targets","targets_new"],"terms":[],"documents":[]},"diagnosis":{"fault":"catalog","reason":"The description of exposures.span does not give its unit.","gaps":[{"rule":"undocumented-unit","table":"exposures","column":"span","confirmed":true,"evidence":["The agent used exposures.span as it is stored, from 120 to 2400.","With exposures.span divided by 60 the answer is right, and the description of exposures.span does not give its unit."],"finding":{"kind":"unit","divisor":60,"askedIn":"minutes"}},{"rule":"missing-owner","table":"exposures","column":null,"confirmed":false,"evidence":["exposures has no owner to ask."],"finding":{"kind":"owner","candidate":null,"because":null}}]},"usage":{"calls":0,"inputTokens":null,"outputTokens":null},"modelVersion":null,"milliseconds":1323}',0);
INSERT INTO "attempts" VALUES('project','run-90acc48e8b','sky','fail','{"verdict":"fail","checked":true,"reason":"Expected 4 and got 0.","notes":[],"sql":"SELECT COUNT(*)\nFROM exposures\nWHERE exposures.sky = ''clear''","confidence":0.6,"assumptions":["Took \"clear\" for a value of exposures.sky."],"result":{"columns":["COUNT(*)"],"rows":[[0]],"rowCount":1},"expected":{"columns":["COUNT(*)"],"rows":[[4]],"rowCount":1},"context":{"id":"b64396413f598377edfc3b2678ddd35d","from":"catalog","tokens":192,"tables":["exposures","domes","bands","observers","targets","targets_new"],"terms":[],"documents":[]},"diagnosis":{"fault":"catalog","reason":"The description of exposures.sky does not give its values.","gaps":[{"rule":"undocumented-values","table":"exposures","column":"sky","confirmed":true,"evidence":["The agent compared exposures.sky with ''clear'', which no row has.","exposures.sky has 3 distinct values: ''Clear'', ''Hazy'', ''Cloudy''.","With ''Clear'' for ''clear'' the answer is right, and the description of exposures.sky does not give its values."],"finding":{"kind":"values","values":[{"type":"text","value":"Clear"},{"type":"text","value":"Hazy"},{"type":"text","value":"Cloudy"}],"distinct":3,"needed":[{"type":"text","value":"Clear","meaning":null}]}},{"rule":"missing-owner","table":"exposures","column":null,"confirmed":false,"evidence":["exposures has no owner to ask."],"finding":{"kind":"owner","candidate":null,"because":null}}]},"usage":{"calls":0,"inputTokens":null,"outputTokens":null},"modelVersion":null,"milliseconds":1378}',0);
CREATE TABLE "catalog_facts" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "kind" text not null, "table_name" text not null, "column_name" text not null, "name" text not null, "value" text not null, "source" text not null, "position" integer not null, "base" text, constraint "catalog_facts_key" primary key ("workspace_id", "kind", "table_name", "column_name", "name"));
INSERT INTO "catalog_facts" VALUES('project','table','bands','','','table','warehouse',0,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','bands','id','','INTEGER','warehouse',1,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','bands','label','','VARCHAR(40)','warehouse',2,NULL);
INSERT INTO "catalog_facts" VALUES('project','primary-key','bands','','','["id"]','warehouse',3,NULL);
INSERT INTO "catalog_facts" VALUES('project','table','domes','','','table','warehouse',4,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','domes','id','','INTEGER','warehouse',5,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','domes','name','','VARCHAR(40)','warehouse',6,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','domes','site','','VARCHAR(40)','warehouse',7,NULL);
INSERT INTO "catalog_facts" VALUES('project','primary-key','domes','','','["id"]','warehouse',8,NULL);
INSERT INTO "catalog_facts" VALUES('project','table','exposures','','','table','warehouse',9,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','exposures','id','','INTEGER','warehouse',10,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','exposures','dome_id','','INTEGER','warehouse',11,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','exposures','band_id','','INTEGER','warehouse',12,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','exposures','sky','','VARCHAR(40)','warehouse',13,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','exposures','grade','','VARCHAR(1)','warehouse',14,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','exposures','span','','INTEGER','warehouse',15,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','exposures','frames','','INTEGER','warehouse',16,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','exposures','good_frames','','INTEGER','warehouse',17,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','exposures','lost','','INTEGER','warehouse',18,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','exposures','snr','','INTEGER','warehouse',19,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','exposures','is_test','','INTEGER','warehouse',20,NULL);
INSERT INTO "catalog_facts" VALUES('project','primary-key','exposures','','','["id"]','warehouse',21,NULL);
INSERT INTO "catalog_facts" VALUES('project','foreign-key','exposures','','{"columns":["dome_id"],"table":"domes","references":["id"]}','dome_id references domes(id)','warehouse',22,NULL);
INSERT INTO "catalog_facts" VALUES('project','foreign-key','exposures','','{"columns":["band_id"],"table":"bands","references":["id"]}','band_id references bands(id)','warehouse',23,NULL);
INSERT INTO "catalog_facts" VALUES('project','table','observers','','','table','warehouse',24,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','observers','id','','INTEGER','warehouse',25,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','observers','handle','','VARCHAR(40)','warehouse',26,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','observers','email','','VARCHAR(40)','warehouse',27,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','observers','badge','','VARCHAR(40)','warehouse',28,NULL);
INSERT INTO "catalog_facts" VALUES('project','primary-key','observers','','','["id"]','warehouse',29,NULL);
INSERT INTO "catalog_facts" VALUES('project','table','targets','','','table','warehouse',30,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','targets','id','','INTEGER','warehouse',31,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','targets','name','','VARCHAR(40)','warehouse',32,NULL);
INSERT INTO "catalog_facts" VALUES('project','primary-key','targets','','','["id"]','warehouse',33,NULL);
INSERT INTO "catalog_facts" VALUES('project','table','targets_new','','','table','warehouse',34,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','targets_new','id','','INTEGER','warehouse',35,NULL);
INSERT INTO "catalog_facts" VALUES('project','column','targets_new','name','','VARCHAR(40)','warehouse',36,NULL);
INSERT INTO "catalog_facts" VALUES('project','primary-key','targets_new','','','["id"]','warehouse',37,NULL);
INSERT INTO "catalog_facts" VALUES('project','description','exposures','sky','','Possible values, exactly as stored: ''Clear'', ''Cloudy'', ''Hazy''.','proposal',38,NULL);
CREATE TABLE "catalog_history" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "kind" text not null, "table_name" text not null, "column_name" text not null, "name" text not null, "source" text not null, "actor" text not null, "created_at" text not null, "number" integer not null, "old_value" text, "new_value" text, "reference" text, constraint "catalog_history_key" primary key ("workspace_id", "number"));
INSERT INTO "catalog_history" VALUES('project','table','bands','','','warehouse','tester','2026-12-25T12:35:46.402Z',1,NULL,'table',NULL);
INSERT INTO "catalog_history" VALUES('project','column','bands','id','','warehouse','tester','2026-12-25T12:35:46.402Z',2,NULL,'INTEGER',NULL);
INSERT INTO "catalog_history" VALUES('project','column','bands','label','','warehouse','tester','2026-12-25T12:35:46.402Z',3,NULL,'VARCHAR(40)',NULL);
INSERT INTO "catalog_history" VALUES('project','primary-key','bands','','','warehouse','tester','2026-12-25T12:35:46.402Z',4,NULL,'["id"]',NULL);
INSERT INTO "catalog_history" VALUES('project','table','domes','','','warehouse','tester','2026-12-25T12:35:46.402Z',5,NULL,'table',NULL);
INSERT INTO "catalog_history" VALUES('project','column','domes','id','','warehouse','tester','2026-12-25T12:35:46.402Z',6,NULL,'INTEGER',NULL);
INSERT INTO "catalog_history" VALUES('project','column','domes','name','','warehouse','tester','2026-12-25T12:35:46.402Z',7,NULL,'VARCHAR(40)',NULL);
INSERT INTO "catalog_history" VALUES('project','column','domes','site','','warehouse','tester','2026-12-25T12:35:46.402Z',8,NULL,'VARCHAR(40)',NULL);
INSERT INTO "catalog_history" VALUES('project','primary-key','domes','','','warehouse','tester','2026-12-25T12:35:46.402Z',9,NULL,'["id"]',NULL);
INSERT INTO "catalog_history" VALUES('project','table','exposures','','','warehouse','tester','2026-12-25T12:35:46.402Z',10,NULL,'table',NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','id','','warehouse','tester','2026-12-25T12:35:46.402Z',11,NULL,'INTEGER',NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','dome_id','','warehouse','tester','2026-12-25T12:35:46.402Z',12,NULL,'INTEGER',NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','band_id','','warehouse','tester','2026-12-25T12:35:46.402Z',13,NULL,'INTEGER',NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','sky','','warehouse','tester','2026-12-25T12:35:46.402Z',14,NULL,'VARCHAR(40)',NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','grade','','warehouse','tester','2026-12-25T12:35:46.402Z',15,NULL,'VARCHAR(1)',NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','span','','warehouse','tester','2026-12-25T12:35:46.402Z',16,NULL,'INTEGER',NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','frames','','warehouse','tester','2026-12-25T12:35:46.402Z',17,NULL,'INTEGER',NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','good_frames','','warehouse','tester','2026-12-25T12:35:46.402Z',18,NULL,'INTEGER',NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','lost','','warehouse','tester','2026-12-25T12:35:46.402Z',19,NULL,'INTEGER',NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','snr','','warehouse','tester','2026-12-25T12:35:46.402Z',20,NULL,'INTEGER',NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','is_test','','warehouse','tester','2026-12-25T12:35:46.402Z',21,NULL,'INTEGER',NULL);
INSERT INTO "catalog_history" VALUES('project','primary-key','exposures','','','warehouse','tester','2026-12-25T12:35:46.402Z',22,NULL,'["id"]',NULL);
INSERT INTO "catalog_history" VALUES('project','foreign-key','exposures','','{"columns":["dome_id"],"table":"domes","references":["id"]}','warehouse','tester','2026-12-25T12:35:46.402Z',23,NULL,'dome_id references domes(id)',NULL);
INSERT INTO "catalog_history" VALUES('project','foreign-key','exposures','','{"columns":["band_id"],"table":"bands","references":["id"]}','warehouse','tester','2026-12-25T12:35:46.402Z',24,NULL,'band_id references bands(id)',NULL);
INSERT INTO "catalog_history" VALUES('project','table','observers','','','warehouse','tester','2026-12-25T12:35:46.402Z',25,NULL,'table',NULL);
INSERT INTO "catalog_history" VALUES('project','column','observers','id','','warehouse','tester','2026-12-25T12:35:46.402Z',26,NULL,'INTEGER',NULL);
INSERT INTO "catalog_history" VALUES('project','column','observers','handle','','warehouse','tester','2026-12-25T12:35:46.402Z',27,NULL,'VARCHAR(40)',NULL);
INSERT INTO "catalog_history" VALUES('project','column','observers','email','','warehouse','tester','2026-12-25T12:35:46.402Z',28,NULL,'VARCHAR(40)',NULL);
INSERT INTO "catalog_history" VALUES('project','column','observers','badge','','warehouse','tester','2026-12-25T12:35:46.402Z',29,NULL,'VARCHAR(40)',NULL);
INSERT INTO "catalog_history" VALUES('project','primary-key','observers','','','warehouse','tester','2026-12-25T12:35:46.402Z',30,NULL,'["id"]',NULL);
INSERT INTO "catalog_history" VALUES('project','table','targets','','','warehouse','tester','2026-12-25T12:35:46.402Z',31,NULL,'table',NULL);
INSERT INTO "catalog_history" VALUES('project','column','targets','id','','warehouse','tester','2026-12-25T12:35:46.402Z',32,NULL,'INTEGER',NULL);
INSERT INTO "catalog_history" VALUES('project','column','targets','name','','warehouse','tester','2026-12-25T12:35:46.402Z',33,NULL,'VARCHAR(40)',NULL);
INSERT INTO "catalog_history" VALUES('project','primary-key','targets','','','warehouse','tester','2026-12-25T12:35:46.402Z',34,NULL,'["id"]',NULL);
INSERT INTO "catalog_history" VALUES('project','table','targets_new','','','warehouse','tester','2026-12-25T12:35:46.402Z',35,NULL,'table',NULL);
INSERT INTO "catalog_history" VALUES('project','column','targets_new','id','','warehouse','tester','2026-12-25T12:35:46.402Z',36,NULL,'INTEGER',NULL);
INSERT INTO "catalog_history" VALUES('project','column','targets_new','name','','warehouse','tester','2026-12-25T12:35:46.402Z',37,NULL,'VARCHAR(40)',NULL);
INSERT INTO "catalog_history" VALUES('project','primary-key','targets_new','','','warehouse','tester','2026-12-25T12:35:46.402Z',38,NULL,'["id"]',NULL);
INSERT INTO "catalog_history" VALUES('project','description','exposures','sky','','proposal','tester','2026-12-25T12:36:17.842Z',43,NULL,'Possible values, exactly as stored: ''Clear'', ''Cloudy'', ''Hazy''.','p-65e06ebb16');
CREATE TABLE "contexts" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "id" text not null, "text" text not null, constraint "contexts_key" primary key ("workspace_id", "id"));
INSERT INTO "contexts" VALUES('project','bdb2fe634710349677739796da945e0b','Table domes
- id (INTEGER, primary key)
- name (VARCHAR(40))
- site (VARCHAR(40))

Table exposures
- id (INTEGER, primary key)
- dome_id (INTEGER, references domes.id)
- band_id (INTEGER, references bands.id)
- sky (VARCHAR(40))
- grade (VARCHAR(1))
- span (INTEGER)
- frames (INTEGER)
- good_frames (INTEGER)
- lost (INTEGER)
- snr (INTEGER)
- is_test (INTEGER)

Table bands
- id (INTEGER, primary key)
- label (VARCHAR(40))

Table targets
- id (INTEGER, primary key)
- name (VARCHAR(40))

Table targets_new
- id (INTEGER, primary key)
- name (VARCHAR(40))

Table observers
- id (INTEGER, primary key)
- handle (VARCHAR(40))
- email (VARCHAR(40))
- badge (VARCHAR(40))');
INSERT INTO "contexts" VALUES('project','b64396413f598377edfc3b2678ddd35d','Table exposures
- id (INTEGER, primary key)
- dome_id (INTEGER, references domes.id)
- band_id (INTEGER, references bands.id)
- sky (VARCHAR(40))
- grade (VARCHAR(1))
- span (INTEGER)
- frames (INTEGER)
- good_frames (INTEGER)
- lost (INTEGER)
- snr (INTEGER)
- is_test (INTEGER)

Table domes
- id (INTEGER, primary key)
- name (VARCHAR(40))
- site (VARCHAR(40))

Table bands
- id (INTEGER, primary key)
- label (VARCHAR(40))

Table observers
- id (INTEGER, primary key)
- handle (VARCHAR(40))
- email (VARCHAR(40))
- badge (VARCHAR(40))

Table targets
- id (INTEGER, primary key)
- name (VARCHAR(40))

Table targets_new
- id (INTEGER, primary key)
- name (VARCHAR(40))');
INSERT INTO "contexts" VALUES('project','91a4b87e363a0047d878a607f545d96c','Table exposures
- id (INTEGER, primary key)
- dome_id (INTEGER, references domes.id)
- band_id (INTEGER, references bands.id)
- sky (VARCHAR(40)): Possible values, exactly as stored: ''Clear'', ''Cloudy'', ''Hazy''.
- grade (VARCHAR(1))
- span (INTEGER)
- frames (INTEGER)
- good_frames (INTEGER)
- lost (INTEGER)
- snr (INTEGER)
- is_test (INTEGER)

Table domes
- id (INTEGER, primary key)
- name (VARCHAR(40))
- site (VARCHAR(40))

Table bands
- id (INTEGER, primary key)
- label (VARCHAR(40))

Table observers
- id (INTEGER, primary key)
- handle (VARCHAR(40))
- email (VARCHAR(40))
- badge (VARCHAR(40))

Table targets
- id (INTEGER, primary key)
- name (VARCHAR(40))

Table targets_new
- id (INTEGER, primary key)
- name (VARCHAR(40))');
CREATE TABLE "datahub_writes" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "urn" text not null, "field" text not null, "body" text not null, constraint "datahub_writes_key" primary key ("workspace_id", "urn", "field"));
CREATE TABLE "kysely_migration" ("name" varchar(255) not null primary key, "timestamp" varchar(255) not null);
INSERT INTO "kysely_migration" VALUES('001-start','2026-12-25T12:35:46.197Z');
CREATE TABLE "kysely_migration_lock" ("id" varchar(255) not null primary key, "is_locked" integer default 0 not null);
INSERT INTO "kysely_migration_lock" VALUES('migration_lock',0);
CREATE TABLE "memory" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "id" text not null, "created_at" text not null, "rule" text not null, "table_name" text not null, "column_name" text not null, "body" text not null, "number" integer not null, constraint "memory_key" primary key ("workspace_id", "id"));
INSERT INTO "memory" VALUES('project','m-6d2b556a20','2026-12-25T12:36:19.183Z','undocumented-unit','exposures','span','{"id":"m-6d2b556a20","subject":{"rule":"undocumented-unit","table":"exposures","column":"span","term":null},"proposal":"p-df66a2295f","changes":[{"kind":"description","table":"exposures","column":"span","name":null,"before":null,"after":"Stored in seconds: divide by 60 for minutes."}],"reason":"Say shutter time","actor":"tester"}',44);
CREATE TABLE "proposals" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "id" text not null, "created_at" text not null, "status" text not null, "digest" text not null, "body" text not null, "number" integer not null, "decided_by" text, "decided_at" text, "reason" text, "proof" text, "proof_note" text, constraint "proposals_key" primary key ("workspace_id", "id"));
INSERT INTO "proposals" VALUES('project','p-65e06ebb16','2026-12-25T12:35:54.442Z','applied','ac2197684f68fd03d5c34d9e565d2019f613cd577a59c698208c9a7d6eac189d','{"kind":"healing","gap":{"rule":"undocumented-values","table":"exposures","column":"sky","term":null,"confirmed":true,"fingerprint":"ec154fda71c0f0b6"},"run":"run-90acc48e8b","questions":["sky"],"changes":[{"kind":"description","table":"exposures","column":"sky","name":null,"before":null,"after":"Possible values, exactly as stored: ''Clear'', ''Cloudy'', ''Hazy''."}],"reasoning":"The values come from the warehouse. An agent sees only the catalog, so it has to guess them.","confidence":0.95,"model":null,"evidence":["The agent compared exposures.sky with ''clear'', which no row has.","exposures.sky has 3 distinct values: ''Clear'', ''Hazy'', ''Cloudy''.","With ''Clear'' for ''clear'' the answer is right, and the description of exposures.sky does not give its values."],"memory":[]}',40,'tester','2026-12-25T12:36:17.813Z',NULL,'{"outcome":"PASSED","checked":true,"agent":"baseline (no model)","model":null,"catalog":"embedded","at":"2026-12-25T12:36:18.051Z","results":[{"id":"sky","question":"How many exposures had a clear sky?","verdict":"pass","reason":"The result is the expected one.","sql":"SELECT COUNT(*)\nFROM exposures\nWHERE exposures.sky = ''Clear''","diagnosis":null,"context":"91a4b87e363a0047d878a607f545d96c"}]}',NULL);
INSERT INTO "proposals" VALUES('project','p-df66a2295f','2026-12-25T12:35:54.460Z','rejected','281e682e6e275baecd9ea172b892532cbe9ac9e0fdc4765f335b907df181921b','{"kind":"healing","gap":{"rule":"undocumented-unit","table":"exposures","column":"span","term":null,"confirmed":true,"fingerprint":"cd1b5429a9fd07be"},"run":"run-90acc48e8b","questions":["span"],"changes":[{"kind":"description","table":"exposures","column":"span","name":null,"before":null,"after":"Stored in seconds: divide by 60 for minutes."}],"reasoning":"The agent''s query is right once the column is scaled, so the unit is the only fact that it lacked.","confidence":0.9,"model":null,"evidence":["The agent used exposures.span as it is stored, from 120 to 2400.","With exposures.span divided by 60 the answer is right, and the description of exposures.span does not give its unit."],"memory":[]}',41,'tester','2026-12-25T12:36:19.181Z','Say shutter time',NULL,NULL);
INSERT INTO "proposals" VALUES('project','p-3615b6bc0b','2026-12-25T12:35:54.474Z','pending','845c24f5fbe2d9bed2e8b30f7522014ffc7ea4a7b1e6f08c341730314f47c2a2','{"kind":"healing","gap":{"rule":"missing-term","table":"exposures","column":null,"term":"Bright exposures","confirmed":true,"fingerprint":"38cdfdd2b41a8dd1"},"run":"run-90acc48e8b","questions":["bright"],"changes":[{"kind":"term","table":null,"column":null,"name":"Bright exposures","before":null,"after":"Only rows where `exposures.snr > 50` count."},{"kind":"term-link","table":"exposures","column":null,"name":"Bright exposures","before":null,"after":"Bright exposures"}],"reasoning":"The definition is the part of the expected query that the question does not spell out.","confidence":0.7,"model":null,"evidence":["The question says \"bright exposures\", and the answer takes that as rows where exposures.snr > 50.","With that definition the answer is right, and the glossary does not define \"bright exposures\"."],"memory":[]}',42,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE "run_questions" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "run_id" text not null, "id" text not null, "body" text not null, "position" integer not null, constraint "run_questions_key" primary key ("workspace_id", "run_id", "id"));
INSERT INTO "run_questions" VALUES('project','run-90acc48e8b','sky','{"sql":["SELECT COUNT(*) FROM exposures WHERE sky = ''Clear''"],"rows":null,"ordered":null,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"sky","question":"How many exposures had a clear sky?"}',0);
INSERT INTO "run_questions" VALUES('project','run-90acc48e8b','span','{"sql":["SELECT SUM(span) / 60 FROM exposures"],"rows":null,"ordered":null,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"span","question":"What is the total span of exposures in minutes?"}',1);
INSERT INTO "run_questions" VALUES('project','run-90acc48e8b','bright','{"sql":["SELECT COUNT(*) FROM exposures WHERE snr > 50"],"rows":null,"ordered":null,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"bright","question":"How many bright exposures are there?"}',2);
INSERT INTO "run_questions" VALUES('project','run-90acc48e8b','second','{"sql":["SELECT name FROM domes ORDER BY id DESC LIMIT 1 OFFSET 1"],"rows":null,"ordered":null,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"second","question":"Which dome has the second highest id?"}',3);
CREATE TABLE "runs" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "id" text not null, "created_at" text not null, "status" text not null, "body" text not null, "number" integer not null, "note" text, constraint "runs_key" primary key ("workspace_id", "id"));
INSERT INTO "runs" VALUES('project','run-90acc48e8b','2026-12-25T12:35:47.757Z','finished','{"suite":"/project/suite.yaml","agent":"baseline (no model)","model":null,"catalog":"embedded","dialect":"sqlite","source":{"kind":"model","model":"none"},"chosenModel":null,"repeat":1}',39,NULL);
CREATE TABLE "workspaces" ("id" text not null primary key, "created_at" text not null, "next_number" integer not null);
INSERT INTO "workspaces" VALUES('project','2026-12-25T12:35:46.201Z',45);
COMMIT;
