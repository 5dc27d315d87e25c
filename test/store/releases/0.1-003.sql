-- The state at migration 003: an account, an uploaded suite, its run with repeats, an approval and a rejection.
PRAGMA foreign_keys = OFF;
BEGIN TRANSACTION;
CREATE TABLE "accounts" ("id" text not null primary key, "email" text not null unique, "password" text, "created_at" text not null);
INSERT INTO "accounts" VALUES('operator','operator',NULL,'2026-12-25T21:54:00.575Z');
INSERT INTO "accounts" VALUES('a-ad0b578fc1','steward@example.com','scrypt$17$vYfcdjdZ4wcfFx_RvCSBAQ$N98rlWV-yQxxjfFzikr3JegKt3yq-uvctmBLaAMadR0','2026-12-25T21:54:04.673Z');
CREATE TABLE "attempts" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "run_id" text not null, "question_id" text not null, "verdict" text not null, "body" text not null, "repeat" integer not null, constraint "attempts_key" primary key ("workspace_id", "run_id", "question_id", "repeat"));
INSERT INTO "attempts" VALUES('project','run-cc4056f8d6','span','fail','{"verdict":"fail","checked":true,"reason":"Expected 122 and got 7320. The values differ by a factor of 60 (too large).","notes":[],"sql":"SELECT SUM(exposures.span)\nFROM exposures","confidence":0.9,"assumptions":[],"result":{"columns":["SUM(exposures.span)"],"rows":[[7320]],"rowCount":1},"expected":{"columns":["SUM(span) / 60"],"rows":[[122]],"rowCount":1},"difference":{"kind":"rows","missing":0,"extra":0,"changed":1,"duplicates":0,"factor":60,"columns":[0],"examples":[{"expected":[122],"actual":[7320]}]},"context":{"id":"443140dd68f1ce90c150ecd48902ad5e","from":"catalog","tokens":192,"tables":["exposures","domes","bands","observers","targets","targets_new"],"terms":[],"documents":[]},"diagnosis":{"fault":"catalog","cause":null,"reason":"The description of exposures.span does not give its unit.","gaps":[{"rule":"undocumented-unit","table":"exposures","column":"span","confirmed":true,"evidence":["The agent used exposures.span as it is stored, from 120 to 2400.","With exposures.span divided by 60 the answer is right, and the description of exposures.span does not give its unit."],"finding":{"kind":"unit","divisor":60,"askedIn":"minutes"}},{"rule":"missing-owner","table":"exposures","column":null,"confirmed":false,"evidence":["exposures has no owner to ask."],"finding":{"kind":"owner","candidate":null,"because":null}}]},"usage":{"calls":0,"inputTokens":null,"outputTokens":null},"modelVersion":null,"milliseconds":862}',0);
INSERT INTO "attempts" VALUES('project','run-cc4056f8d6','span','fail','{"verdict":"fail","checked":true,"reason":"Expected 122 and got 7320. The values differ by a factor of 60 (too large).","notes":[],"sql":"SELECT SUM(exposures.span)\nFROM exposures","confidence":0.9,"assumptions":[],"result":{"columns":["SUM(exposures.span)"],"rows":[[7320]],"rowCount":1},"expected":{"columns":["SUM(span) / 60"],"rows":[[122]],"rowCount":1},"difference":{"kind":"rows","missing":0,"extra":0,"changed":1,"duplicates":0,"factor":60,"columns":[0],"examples":[{"expected":[122],"actual":[7320]}]},"context":{"id":"443140dd68f1ce90c150ecd48902ad5e","from":"catalog","tokens":192,"tables":["exposures","domes","bands","observers","targets","targets_new"],"terms":[],"documents":[]},"diagnosis":{"fault":"catalog","cause":null,"reason":"The description of exposures.span does not give its unit.","gaps":[{"rule":"undocumented-unit","table":"exposures","column":"span","confirmed":true,"evidence":["The agent used exposures.span as it is stored, from 120 to 2400.","With exposures.span divided by 60 the answer is right, and the description of exposures.span does not give its unit."],"finding":{"kind":"unit","divisor":60,"askedIn":"minutes"}},{"rule":"missing-owner","table":"exposures","column":null,"confirmed":false,"evidence":["exposures has no owner to ask."],"finding":{"kind":"owner","candidate":null,"because":null}}]},"usage":{"calls":0,"inputTokens":null,"outputTokens":null},"modelVersion":null,"milliseconds":911}',1);
INSERT INTO "attempts" VALUES('project','run-cc4056f8d6','sky','fail','{"verdict":"fail","checked":true,"reason":"Expected 4 and got 0.","notes":[],"sql":"SELECT COUNT(*)\nFROM exposures\nWHERE exposures.sky = ''clear''","confidence":0.6,"assumptions":["Took \"clear\" for a value of exposures.sky."],"result":{"columns":["COUNT(*)"],"rows":[[0]],"rowCount":1},"expected":{"columns":["COUNT(*)"],"rows":[[4]],"rowCount":1},"difference":{"kind":"rows","missing":0,"extra":0,"changed":1,"duplicates":0,"factor":null,"columns":[0],"examples":[{"expected":[4],"actual":[0]}]},"context":{"id":"443140dd68f1ce90c150ecd48902ad5e","from":"catalog","tokens":192,"tables":["exposures","domes","bands","observers","targets","targets_new"],"terms":[],"documents":[]},"diagnosis":{"fault":"catalog","cause":null,"reason":"The description of exposures.sky does not give its values.","gaps":[{"rule":"undocumented-values","table":"exposures","column":"sky","confirmed":true,"evidence":["The agent compared exposures.sky with ''clear'', which no row has.","exposures.sky has 3 distinct values: ''Clear'', ''Hazy'', ''Cloudy''.","With ''Clear'' for ''clear'' the answer is right, and the description of exposures.sky does not give its values."],"finding":{"kind":"values","values":[{"type":"text","value":"Clear"},{"type":"text","value":"Hazy"},{"type":"text","value":"Cloudy"}],"distinct":3,"needed":[{"type":"text","value":"Clear","meaning":null}]}},{"rule":"missing-owner","table":"exposures","column":null,"confirmed":false,"evidence":["exposures has no owner to ask."],"finding":{"kind":"owner","candidate":null,"because":null}}]},"usage":{"calls":0,"inputTokens":null,"outputTokens":null},"modelVersion":null,"milliseconds":1118}',0);
INSERT INTO "attempts" VALUES('project','run-cc4056f8d6','sky','fail','{"verdict":"fail","checked":true,"reason":"Expected 4 and got 0.","notes":[],"sql":"SELECT COUNT(*)\nFROM exposures\nWHERE exposures.sky = ''clear''","confidence":0.6,"assumptions":["Took \"clear\" for a value of exposures.sky."],"result":{"columns":["COUNT(*)"],"rows":[[0]],"rowCount":1},"expected":{"columns":["COUNT(*)"],"rows":[[4]],"rowCount":1},"difference":{"kind":"rows","missing":0,"extra":0,"changed":1,"duplicates":0,"factor":null,"columns":[0],"examples":[{"expected":[4],"actual":[0]}]},"context":{"id":"443140dd68f1ce90c150ecd48902ad5e","from":"catalog","tokens":192,"tables":["exposures","domes","bands","observers","targets","targets_new"],"terms":[],"documents":[]},"diagnosis":{"fault":"catalog","cause":null,"reason":"The description of exposures.sky does not give its values.","gaps":[{"rule":"undocumented-values","table":"exposures","column":"sky","confirmed":true,"evidence":["The agent compared exposures.sky with ''clear'', which no row has.","exposures.sky has 3 distinct values: ''Clear'', ''Hazy'', ''Cloudy''.","With ''Clear'' for ''clear'' the answer is right, and the description of exposures.sky does not give its values."],"finding":{"kind":"values","values":[{"type":"text","value":"Clear"},{"type":"text","value":"Hazy"},{"type":"text","value":"Cloudy"}],"distinct":3,"needed":[{"type":"text","value":"Clear","meaning":null}]}},{"rule":"missing-owner","table":"exposures","column":null,"confirmed":false,"evidence":["exposures has no owner to ask."],"finding":{"kind":"owner","candidate":null,"because":null}}]},"usage":{"calls":0,"inputTokens":null,"outputTokens":null},"modelVersion":null,"milliseconds":1146}',1);
INSERT INTO "attempts" VALUES('project','run-cc4056f8d6','all','pass','{"verdict":"pass","checked":true,"reason":"The result is the expected one.","notes":[],"sql":"SELECT COUNT(*)\nFROM exposures","confidence":0.9,"assumptions":[],"result":{"columns":["COUNT(*)"],"rows":[[7]],"rowCount":1},"expected":null,"difference":null,"context":{"id":"443140dd68f1ce90c150ecd48902ad5e","from":"catalog","tokens":192,"tables":["exposures","domes","bands","observers","targets","targets_new"],"terms":[],"documents":[]},"diagnosis":null,"usage":{"calls":0,"inputTokens":null,"outputTokens":null},"modelVersion":null,"milliseconds":287}',0);
INSERT INTO "attempts" VALUES('project','run-cc4056f8d6','all','pass','{"verdict":"pass","checked":true,"reason":"The result is the expected one.","notes":[],"sql":"SELECT COUNT(*)\nFROM exposures","confidence":0.9,"assumptions":[],"result":{"columns":["COUNT(*)"],"rows":[[7]],"rowCount":1},"expected":null,"difference":null,"context":{"id":"443140dd68f1ce90c150ecd48902ad5e","from":"catalog","tokens":192,"tables":["exposures","domes","bands","observers","targets","targets_new"],"terms":[],"documents":[]},"diagnosis":null,"usage":{"calls":0,"inputTokens":null,"outputTokens":null},"modelVersion":null,"milliseconds":241}',1);
CREATE TABLE "audit" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "created_at" text not null, "actor" text not null, "action" text not null, "subject" text not null, "detail" text not null, "number" integer not null, constraint "audit_key" primary key ("workspace_id", "number"));
INSERT INTO "audit" VALUES('project','2026-12-25T21:54:03.232Z','tester','drafted','p-e6c722a828','undocumented-values on exposures.sky',44);
INSERT INTO "audit" VALUES('project','2026-12-25T21:54:03.395Z','tester','drafted','p-c93575a679','undocumented-unit on exposures.span',46);
INSERT INTO "audit" VALUES('project','2026-12-25T21:54:08.309Z','tester','approved','p-e6c722a828','digest ac2197684f68fd03d5c34d9e565d2019f613cd577a59c698208c9a7d6eac189d',47);
INSERT INTO "audit" VALUES('project','2026-12-25T21:54:08.319Z','tester','applied','p-e6c722a828','description of exposures.sky',49);
INSERT INTO "audit" VALUES('project','2026-12-25T21:54:08.457Z','tester','proved','p-e6c722a828','PASSED',50);
INSERT INTO "audit" VALUES('project','2026-12-25T21:54:09.113Z','tester','rejected','p-c93575a679','Spans are being moved to minutes.',51);
INSERT INTO "audit" VALUES('project','2026-12-25T21:54:09.829Z','tester','drafted','p-9de2bc8f07','undocumented-unit on exposures.span, after p-c93575a679',54);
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
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','table','carriers','','','table','warehouse',0,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','carriers','id','','INTEGER','warehouse',1,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','carriers','name','','VARCHAR','warehouse',2,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','primary-key','carriers','','','["id"]','warehouse',3,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','table','categories','','','table','warehouse',4,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','categories','id','','INTEGER','warehouse',5,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','categories','name','','VARCHAR','warehouse',6,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','primary-key','categories','','','["id"]','warehouse',7,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','table','customers','','','table','warehouse',8,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','customers','id','','INTEGER','warehouse',9,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','customers','name','','VARCHAR','warehouse',10,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','customers','email','','VARCHAR','warehouse',11,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','customers','country','','VARCHAR','warehouse',12,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','customers','segment','','VARCHAR','warehouse',13,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','customers','points','','INTEGER','warehouse',14,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','customers','joined_on','','DATE','warehouse',15,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','customers','deleted_at','','TIMESTAMP','warehouse',16,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','primary-key','customers','','','["id"]','warehouse',17,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','table','order_items','','','table','warehouse',18,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','order_items','id','','INTEGER','warehouse',19,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','order_items','order_id','','INTEGER','warehouse',20,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','order_items','product_id','','INTEGER','warehouse',21,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','order_items','quantity','','INTEGER','warehouse',22,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','primary-key','order_items','','','["id"]','warehouse',23,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','foreign-key','order_items','','{"columns":["order_id"],"table":"orders","references":["id"]}','order_id references orders(id)','warehouse',24,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','foreign-key','order_items','','{"columns":["product_id"],"table":"products","references":["id"]}','product_id references products(id)','warehouse',25,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','table','orders','','','table','warehouse',26,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','orders','id','','INTEGER','warehouse',27,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','orders','customer_id','','INTEGER','warehouse',28,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','orders','placed_at','','TIMESTAMP','warehouse',29,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','orders','status','','VARCHAR','warehouse',30,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','orders','channel','','VARCHAR','warehouse',31,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','orders','amount','','INTEGER','warehouse',32,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','orders','discount','','INTEGER','warehouse',33,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','primary-key','orders','','','["id"]','warehouse',34,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','foreign-key','orders','','{"columns":["customer_id"],"table":"customers","references":["id"]}','customer_id references customers(id)','warehouse',35,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','table','products','','','table','warehouse',36,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','products','id','','INTEGER','warehouse',37,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','products','name','','VARCHAR','warehouse',38,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','products','category_id','','INTEGER','warehouse',39,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','products','list_price','','DECIMAL(8,2)','warehouse',40,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','products','unit_cost','','DECIMAL(8,2)','warehouse',41,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','products','weight','','INTEGER','warehouse',42,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','primary-key','products','','','["id"]','warehouse',43,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','foreign-key','products','','{"columns":["category_id"],"table":"categories","references":["id"]}','category_id references categories(id)','warehouse',44,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','table','shipments','','','table','warehouse',45,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','shipments','id','','INTEGER','warehouse',46,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','shipments','order_id','','INTEGER','warehouse',47,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','shipments','carrier_id','','INTEGER','warehouse',48,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','shipments','shipped_on','','DATE','warehouse',49,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','shipments','weight_kg','','DECIMAL(6,2)','warehouse',50,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','shipments','scale_weight_kg','','DECIMAL(6,2)','warehouse',51,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','primary-key','shipments','','','["id"]','warehouse',52,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','foreign-key','shipments','','{"columns":["order_id"],"table":"orders","references":["id"]}','order_id references orders(id)','warehouse',53,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','foreign-key','shipments','','{"columns":["carrier_id"],"table":"carriers","references":["id"]}','carrier_id references carriers(id)','warehouse',54,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','table','stock','','','table','warehouse',55,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','stock','product_id','','INTEGER','warehouse',56,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','stock','units','','INTEGER','warehouse',57,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','stock','counted_on','','DATE','warehouse',58,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','primary-key','stock','','','["product_id"]','warehouse',59,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','foreign-key','stock','','{"columns":["product_id"],"table":"products","references":["id"]}','product_id references products(id)','warehouse',60,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','table','stock_v2','','','table','warehouse',61,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','stock_v2','product_id','','INTEGER','warehouse',62,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','stock_v2','units','','INTEGER','warehouse',63,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','stock_v2','counted_on','','DATE','warehouse',64,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','primary-key','stock_v2','','','["product_id"]','warehouse',65,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','foreign-key','stock_v2','','{"columns":["product_id"],"table":"products","references":["id"]}','product_id references products(id)','warehouse',66,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','table','tickets','','','table','warehouse',67,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','tickets','id','','INTEGER','warehouse',68,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','tickets','order_id','','INTEGER','warehouse',69,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','tickets','opened_on','','DATE','warehouse',70,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','tickets','priority','','INTEGER','warehouse',71,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','column','tickets','rating','','INTEGER','warehouse',72,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','primary-key','tickets','','','["id"]','warehouse',73,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','foreign-key','tickets','','{"columns":["order_id"],"table":"orders","references":["id"]}','order_id references orders(id)','warehouse',74,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','description','categories','','','The departments that products are sold under.','import',75,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','owner','categories','','merchandising','merchandising','import',76,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','description','categories','name','','One of ''Tents'', ''Backpacks'', ''Footwear'', ''Jackets'', ''Cooking'' or ''Climbing''.','import',77,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','description','products','','','Everything that the shop sells, one row per article.','import',78,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','owner','products','','merchandising','merchandising','import',79,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','description','products','list_price','','The price before any discount, in dollars.','import',80,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','description','products','unit_cost','','What the shop pays its supplier, in dollars.','import',81,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','description','customers','','','People and businesses with an account.','import',82,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','owner','customers','','growth','growth','import',83,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','tag','customers','email','pii','pii','import',84,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','description','customers','country','','Billing country: ''US'' = United States, ''CA'' = Canada, ''DE'' = Germany, ''FR'' = France, ''GB'' = United Kingdom, ''NL'' = Netherlands.','import',85,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','description','customers','points','','Balance in the rewards programme.','import',86,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','description','customers','joined_on','','The day on which the account was opened.','import',87,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','description','orders','','','One row per checkout.','import',88,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','owner','orders','','finance','finance','import',89,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','description','orders','placed_at','','When the checkout was completed, in UTC.','import',90,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','description','orders','status','','How far the order has got.','import',91,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','description','orders','amount','','The sum of the order''s items, before the discount.','import',92,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','description','order_items','','','The lines of each order.','import',93,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','owner','order_items','','finance','finance','import',94,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','description','order_items','quantity','','How many units were sold on this line.','import',95,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','description','carriers','','','The companies that deliver parcels.','import',96,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','owner','carriers','','logistics','logistics','import',97,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','description','shipments','','','One row per parcel that left the warehouse.','import',98,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','owner','shipments','','logistics','logistics','import',99,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','description','tickets','','','Requests to customer support.','import',100,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','description','tickets','rating','','The customer''s satisfaction afterwards, from 1 to 5. Empty if they gave none.','import',101,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','term','','','Margin','What the shop earns on one unit of a product, `products.list_price - products.unit_cost`.','import',102,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','document','','','Reporting calendar','The shop reports by calendar year and month, in UTC. Orders before 2024 are archived elsewhere.','import',103,NULL);
INSERT INTO "catalog_facts" VALUES('w-361bf83be6','document-link','orders','','Reporting calendar','Reporting calendar','import',104,NULL);
INSERT INTO "catalog_facts" VALUES('project','description','exposures','sky','','Possible values, exactly as stored: ''Clear'', ''Cloudy'', ''Hazy''.','proposal',38,NULL);
CREATE TABLE "catalog_history" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "kind" text not null, "table_name" text not null, "column_name" text not null, "name" text not null, "source" text not null, "actor" text not null, "created_at" text not null, "number" integer not null, "old_value" text, "new_value" text, "reference" text, "old_fact" text, constraint "catalog_history_key" primary key ("workspace_id", "number"));
INSERT INTO "catalog_history" VALUES('project','table','bands','','','warehouse','tester','2026-12-25T21:54:00.505Z',1,NULL,'table',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','bands','id','','warehouse','tester','2026-12-25T21:54:00.505Z',2,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','bands','label','','warehouse','tester','2026-12-25T21:54:00.505Z',3,NULL,'VARCHAR(40)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','primary-key','bands','','','warehouse','tester','2026-12-25T21:54:00.505Z',4,NULL,'["id"]',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','table','domes','','','warehouse','tester','2026-12-25T21:54:00.505Z',5,NULL,'table',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','domes','id','','warehouse','tester','2026-12-25T21:54:00.505Z',6,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','domes','name','','warehouse','tester','2026-12-25T21:54:00.505Z',7,NULL,'VARCHAR(40)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','domes','site','','warehouse','tester','2026-12-25T21:54:00.505Z',8,NULL,'VARCHAR(40)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','primary-key','domes','','','warehouse','tester','2026-12-25T21:54:00.505Z',9,NULL,'["id"]',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','table','exposures','','','warehouse','tester','2026-12-25T21:54:00.505Z',10,NULL,'table',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','id','','warehouse','tester','2026-12-25T21:54:00.505Z',11,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','dome_id','','warehouse','tester','2026-12-25T21:54:00.505Z',12,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','band_id','','warehouse','tester','2026-12-25T21:54:00.505Z',13,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','sky','','warehouse','tester','2026-12-25T21:54:00.505Z',14,NULL,'VARCHAR(40)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','grade','','warehouse','tester','2026-12-25T21:54:00.505Z',15,NULL,'VARCHAR(1)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','span','','warehouse','tester','2026-12-25T21:54:00.505Z',16,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','frames','','warehouse','tester','2026-12-25T21:54:00.505Z',17,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','good_frames','','warehouse','tester','2026-12-25T21:54:00.505Z',18,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','lost','','warehouse','tester','2026-12-25T21:54:00.505Z',19,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','snr','','warehouse','tester','2026-12-25T21:54:00.505Z',20,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','exposures','is_test','','warehouse','tester','2026-12-25T21:54:00.505Z',21,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','primary-key','exposures','','','warehouse','tester','2026-12-25T21:54:00.505Z',22,NULL,'["id"]',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','foreign-key','exposures','','{"columns":["dome_id"],"table":"domes","references":["id"]}','warehouse','tester','2026-12-25T21:54:00.505Z',23,NULL,'dome_id references domes(id)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','foreign-key','exposures','','{"columns":["band_id"],"table":"bands","references":["id"]}','warehouse','tester','2026-12-25T21:54:00.505Z',24,NULL,'band_id references bands(id)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','table','observers','','','warehouse','tester','2026-12-25T21:54:00.505Z',25,NULL,'table',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','observers','id','','warehouse','tester','2026-12-25T21:54:00.505Z',26,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','observers','handle','','warehouse','tester','2026-12-25T21:54:00.505Z',27,NULL,'VARCHAR(40)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','observers','email','','warehouse','tester','2026-12-25T21:54:00.505Z',28,NULL,'VARCHAR(40)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','observers','badge','','warehouse','tester','2026-12-25T21:54:00.505Z',29,NULL,'VARCHAR(40)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','primary-key','observers','','','warehouse','tester','2026-12-25T21:54:00.505Z',30,NULL,'["id"]',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','table','targets','','','warehouse','tester','2026-12-25T21:54:00.505Z',31,NULL,'table',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','targets','id','','warehouse','tester','2026-12-25T21:54:00.505Z',32,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','targets','name','','warehouse','tester','2026-12-25T21:54:00.505Z',33,NULL,'VARCHAR(40)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','primary-key','targets','','','warehouse','tester','2026-12-25T21:54:00.505Z',34,NULL,'["id"]',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','table','targets_new','','','warehouse','tester','2026-12-25T21:54:00.505Z',35,NULL,'table',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','targets_new','id','','warehouse','tester','2026-12-25T21:54:00.505Z',36,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','column','targets_new','name','','warehouse','tester','2026-12-25T21:54:00.505Z',37,NULL,'VARCHAR(40)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('project','primary-key','targets_new','','','warehouse','tester','2026-12-25T21:54:00.505Z',38,NULL,'["id"]',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','table','carriers','','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',2,NULL,'table',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','carriers','id','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',3,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','carriers','name','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',4,NULL,'VARCHAR',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','primary-key','carriers','','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',5,NULL,'["id"]',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','table','categories','','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',6,NULL,'table',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','categories','id','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',7,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','categories','name','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',8,NULL,'VARCHAR',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','primary-key','categories','','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',9,NULL,'["id"]',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','table','customers','','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',10,NULL,'table',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','customers','id','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',11,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','customers','name','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',12,NULL,'VARCHAR',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','customers','email','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',13,NULL,'VARCHAR',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','customers','country','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',14,NULL,'VARCHAR',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','customers','segment','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',15,NULL,'VARCHAR',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','customers','points','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',16,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','customers','joined_on','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',17,NULL,'DATE',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','customers','deleted_at','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',18,NULL,'TIMESTAMP',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','primary-key','customers','','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',19,NULL,'["id"]',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','table','order_items','','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',20,NULL,'table',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','order_items','id','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',21,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','order_items','order_id','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',22,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','order_items','product_id','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',23,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','order_items','quantity','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',24,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','primary-key','order_items','','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',25,NULL,'["id"]',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','foreign-key','order_items','','{"columns":["order_id"],"table":"orders","references":["id"]}','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',26,NULL,'order_id references orders(id)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','foreign-key','order_items','','{"columns":["product_id"],"table":"products","references":["id"]}','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',27,NULL,'product_id references products(id)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','table','orders','','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',28,NULL,'table',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','orders','id','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',29,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','orders','customer_id','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',30,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','orders','placed_at','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',31,NULL,'TIMESTAMP',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','orders','status','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',32,NULL,'VARCHAR',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','orders','channel','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',33,NULL,'VARCHAR',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','orders','amount','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',34,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','orders','discount','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',35,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','primary-key','orders','','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',36,NULL,'["id"]',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','foreign-key','orders','','{"columns":["customer_id"],"table":"customers","references":["id"]}','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',37,NULL,'customer_id references customers(id)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','table','products','','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',38,NULL,'table',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','products','id','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',39,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','products','name','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',40,NULL,'VARCHAR',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','products','category_id','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',41,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','products','list_price','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',42,NULL,'DECIMAL(8,2)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','products','unit_cost','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',43,NULL,'DECIMAL(8,2)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','products','weight','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',44,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','primary-key','products','','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',45,NULL,'["id"]',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','foreign-key','products','','{"columns":["category_id"],"table":"categories","references":["id"]}','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',46,NULL,'category_id references categories(id)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','table','shipments','','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',47,NULL,'table',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','shipments','id','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',48,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','shipments','order_id','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',49,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','shipments','carrier_id','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',50,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','shipments','shipped_on','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',51,NULL,'DATE',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','shipments','weight_kg','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',52,NULL,'DECIMAL(6,2)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','shipments','scale_weight_kg','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',53,NULL,'DECIMAL(6,2)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','primary-key','shipments','','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',54,NULL,'["id"]',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','foreign-key','shipments','','{"columns":["order_id"],"table":"orders","references":["id"]}','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',55,NULL,'order_id references orders(id)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','foreign-key','shipments','','{"columns":["carrier_id"],"table":"carriers","references":["id"]}','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',56,NULL,'carrier_id references carriers(id)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','table','stock','','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',57,NULL,'table',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','stock','product_id','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',58,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','stock','units','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',59,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','stock','counted_on','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',60,NULL,'DATE',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','primary-key','stock','','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',61,NULL,'["product_id"]',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','foreign-key','stock','','{"columns":["product_id"],"table":"products","references":["id"]}','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',62,NULL,'product_id references products(id)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','table','stock_v2','','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',63,NULL,'table',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','stock_v2','product_id','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',64,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','stock_v2','units','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',65,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','stock_v2','counted_on','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',66,NULL,'DATE',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','primary-key','stock_v2','','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',67,NULL,'["product_id"]',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','foreign-key','stock_v2','','{"columns":["product_id"],"table":"products","references":["id"]}','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',68,NULL,'product_id references products(id)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','table','tickets','','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',69,NULL,'table',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','tickets','id','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',70,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','tickets','order_id','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',71,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','tickets','opened_on','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',72,NULL,'DATE',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','tickets','priority','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',73,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','column','tickets','rating','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',74,NULL,'INTEGER',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','primary-key','tickets','','','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',75,NULL,'["id"]',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','foreign-key','tickets','','{"columns":["order_id"],"table":"orders","references":["id"]}','warehouse','steward@example.com','2026-12-25T21:54:06.513Z',76,NULL,'order_id references orders(id)',NULL,NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','description','categories','','','import','steward@example.com','2026-12-25T21:54:06.551Z',77,NULL,'The departments that products are sold under.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','owner','categories','','merchandising','import','steward@example.com','2026-12-25T21:54:06.551Z',78,NULL,'merchandising','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','description','categories','name','','import','steward@example.com','2026-12-25T21:54:06.551Z',79,NULL,'One of ''Tents'', ''Backpacks'', ''Footwear'', ''Jackets'', ''Cooking'' or ''Climbing''.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','description','products','','','import','steward@example.com','2026-12-25T21:54:06.551Z',80,NULL,'Everything that the shop sells, one row per article.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','owner','products','','merchandising','import','steward@example.com','2026-12-25T21:54:06.551Z',81,NULL,'merchandising','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','description','products','list_price','','import','steward@example.com','2026-12-25T21:54:06.551Z',82,NULL,'The price before any discount, in dollars.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','description','products','unit_cost','','import','steward@example.com','2026-12-25T21:54:06.551Z',83,NULL,'What the shop pays its supplier, in dollars.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','description','customers','','','import','steward@example.com','2026-12-25T21:54:06.551Z',84,NULL,'People and businesses with an account.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','owner','customers','','growth','import','steward@example.com','2026-12-25T21:54:06.551Z',85,NULL,'growth','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','tag','customers','email','pii','import','steward@example.com','2026-12-25T21:54:06.551Z',86,NULL,'pii','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','description','customers','country','','import','steward@example.com','2026-12-25T21:54:06.551Z',87,NULL,'Billing country: ''US'' = United States, ''CA'' = Canada, ''DE'' = Germany, ''FR'' = France, ''GB'' = United Kingdom, ''NL'' = Netherlands.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','description','customers','points','','import','steward@example.com','2026-12-25T21:54:06.551Z',88,NULL,'Balance in the rewards programme.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','description','customers','joined_on','','import','steward@example.com','2026-12-25T21:54:06.551Z',89,NULL,'The day on which the account was opened.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','description','orders','','','import','steward@example.com','2026-12-25T21:54:06.551Z',90,NULL,'One row per checkout.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','owner','orders','','finance','import','steward@example.com','2026-12-25T21:54:06.551Z',91,NULL,'finance','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','description','orders','placed_at','','import','steward@example.com','2026-12-25T21:54:06.551Z',92,NULL,'When the checkout was completed, in UTC.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','description','orders','status','','import','steward@example.com','2026-12-25T21:54:06.551Z',93,NULL,'How far the order has got.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','description','orders','amount','','import','steward@example.com','2026-12-25T21:54:06.551Z',94,NULL,'The sum of the order''s items, before the discount.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','description','order_items','','','import','steward@example.com','2026-12-25T21:54:06.551Z',95,NULL,'The lines of each order.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','owner','order_items','','finance','import','steward@example.com','2026-12-25T21:54:06.551Z',96,NULL,'finance','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','description','order_items','quantity','','import','steward@example.com','2026-12-25T21:54:06.551Z',97,NULL,'How many units were sold on this line.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','description','carriers','','','import','steward@example.com','2026-12-25T21:54:06.551Z',98,NULL,'The companies that deliver parcels.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','owner','carriers','','logistics','import','steward@example.com','2026-12-25T21:54:06.551Z',99,NULL,'logistics','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','description','shipments','','','import','steward@example.com','2026-12-25T21:54:06.551Z',100,NULL,'One row per parcel that left the warehouse.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','owner','shipments','','logistics','import','steward@example.com','2026-12-25T21:54:06.551Z',101,NULL,'logistics','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','description','tickets','','','import','steward@example.com','2026-12-25T21:54:06.551Z',102,NULL,'Requests to customer support.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','description','tickets','rating','','import','steward@example.com','2026-12-25T21:54:06.551Z',103,NULL,'The customer''s satisfaction afterwards, from 1 to 5. Empty if they gave none.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','term','','','Margin','import','steward@example.com','2026-12-25T21:54:06.551Z',104,NULL,'What the shop earns on one unit of a product, `products.list_price - products.unit_cost`.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','document','','','Reporting calendar','import','steward@example.com','2026-12-25T21:54:06.551Z',105,NULL,'The shop reports by calendar year and month, in UTC. Orders before 2024 are archived elsewhere.','the sample',NULL);
INSERT INTO "catalog_history" VALUES('w-361bf83be6','document-link','orders','','Reporting calendar','import','steward@example.com','2026-12-25T21:54:06.551Z',106,NULL,'Reporting calendar','the sample',NULL);
INSERT INTO "catalog_history" VALUES('project','description','exposures','sky','','proposal','tester','2026-12-25T21:54:08.315Z',48,NULL,'Possible values, exactly as stored: ''Clear'', ''Cloudy'', ''Hazy''.','p-e6c722a828',NULL);
CREATE TABLE "contexts" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "id" text not null, "text" text not null, constraint "contexts_key" primary key ("workspace_id", "id"));
INSERT INTO "contexts" VALUES('project','443140dd68f1ce90c150ecd48902ad5e','Table bands
- id (INTEGER, primary key)
- label (VARCHAR(40))

Table domes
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
INSERT INTO "contexts" VALUES('project','ebd503e552ba14c4a873bf4c8237dc5d','Table bands
- id (INTEGER, primary key)
- label (VARCHAR(40))

Table domes
- id (INTEGER, primary key)
- name (VARCHAR(40))
- site (VARCHAR(40))

Table exposures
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
CREATE TABLE "invitations" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "token" text not null, "role" text not null, "expires_at" text not null, constraint "invitations_key" primary key ("workspace_id", "token"));
CREATE TABLE "jobs" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "id" text not null, "lane" text not null, "status" text not null, "actor" text not null, "task" text not null, "created_at" text not null, "turn_at" text not null, "number" integer not null, "done" integer not null, "total" integer not null, "starts" integer not null, "run_id" text, "outcome" text, constraint "jobs_key" primary key ("workspace_id", "id"));
INSERT INTO "jobs" VALUES('project','j-772cc76862','long','done','tester','{"kind":"run","suite":"s-7eba0972a1","repeat":2}','2026-12-25T21:54:00.828Z','2026-12-25T21:54:00.828Z',40,6,6,1,'run-cc4056f8d6','{"made":"run-cc4056f8d6","notes":[]}');
INSERT INTO "jobs" VALUES('project','j-f6ddc11ee6','long','done','tester','{"kind":"heal","run":"run-cc4056f8d6"}','2026-12-25T21:54:02.443Z','2026-12-25T21:54:02.443Z',42,3,3,1,NULL,'{"made":"p-e6c722a828","notes":["Not drafted, for exposures: The catalog has no owner to choose. Import one with it."]}');
INSERT INTO "jobs" VALUES('w-361bf83be6','j-435f1bb50f','short','done','steward@example.com','{"kind":"sample"}','2026-12-25T21:54:04.683Z','2026-12-25T21:54:04.683Z',1,0,0,1,NULL,'{"notes":[]}');
CREATE TABLE "kysely_migration" ("name" varchar(255) not null primary key, "timestamp" varchar(255) not null);
INSERT INTO "kysely_migration" VALUES('001-start','2026-12-25T21:54:00.355Z');
INSERT INTO "kysely_migration" VALUES('002-journal','2026-12-25T21:54:00.357Z');
INSERT INTO "kysely_migration" VALUES('003-web','2026-12-25T21:54:00.362Z');
CREATE TABLE "kysely_migration_lock" ("id" varchar(255) not null primary key, "is_locked" integer default 0 not null);
INSERT INTO "kysely_migration_lock" VALUES('migration_lock',0);
CREATE TABLE "leases" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "name" text not null, "token" text not null, "host" text not null, "expires_at" text not null, "pid" integer not null, constraint "leases_key" primary key ("workspace_id", "name"));
CREATE TABLE "members" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "account_id" text not null, "role" text not null, constraint "members_key" primary key ("workspace_id", "account_id"));
INSERT INTO "members" VALUES('project','operator','owner');
INSERT INTO "members" VALUES('w-361bf83be6','a-ad0b578fc1','owner');
CREATE TABLE "memory" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "id" text not null, "created_at" text not null, "rule" text not null, "table_name" text not null, "column_name" text not null, "body" text not null, "number" integer not null, constraint "memory_key" primary key ("workspace_id", "id"));
INSERT INTO "memory" VALUES('project','m-9774a46873','2026-12-25T21:54:09.115Z','undocumented-unit','exposures','span','{"id":"m-9774a46873","subject":{"rule":"undocumented-unit","table":"exposures","column":"span","term":null},"proposal":"p-c93575a679","changes":[{"kind":"description","table":"exposures","column":"span","name":null,"before":null,"after":"Stored in seconds: divide by 60 for minutes."}],"kind":"rejection","reason":"Spans are being moved to minutes.","actor":"tester","wording":null}',52);
CREATE TABLE "proposals" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "id" text not null, "created_at" text not null, "status" text not null, "digest" text not null, "body" text not null, "number" integer not null, "decided_by" text, "decided_at" text, "reason" text, "proof" text, "proof_note" text, "journal" text, constraint "proposals_key" primary key ("workspace_id", "id"));
INSERT INTO "proposals" VALUES('project','p-e6c722a828','2026-12-25T21:54:03.231Z','applied','ac2197684f68fd03d5c34d9e565d2019f613cd577a59c698208c9a7d6eac189d','{"kind":"healing","gap":{"rule":"undocumented-values","table":"exposures","column":"sky","term":null,"confirmed":true,"fingerprint":"ec154fda71c0f0b6"},"run":"run-cc4056f8d6","questions":["sky"],"model":null,"author":null,"wording":{"text":"Possible values, exactly as stored: ''Clear'', ''Cloudy'', ''Hazy''.","replace":false},"ask":null,"memory":[],"changes":[{"kind":"description","table":"exposures","column":"sky","name":null,"before":null,"after":"Possible values, exactly as stored: ''Clear'', ''Cloudy'', ''Hazy''."}],"reasoning":"The values come from the warehouse. An agent sees only the catalog, so it has to guess them.","confidence":0.95,"trial":{"outcome":"effective","before":{"passed":0,"tries":4},"after":{"passed":4,"tries":4},"otherBlocked":{"passed":0,"tries":0},"paraphrases":{"passed":0,"tries":0},"others":{"affected":0,"tried":0,"broken":[]},"together":[],"checked":true,"complete":true,"draft":1,"drafts":1,"agent":"baseline (no model)","model":null,"at":"2026-12-25T21:54:03.220Z"},"trialNote":null,"evidence":["The agent compared exposures.sky with ''clear'', which no row has.","exposures.sky has 3 distinct values: ''Clear'', ''Hazy'', ''Cloudy''.","With ''Clear'' for ''clear'' the answer is right, and the description of exposures.sky does not give its values."],"follows":null,"usage":{"calls":8,"inputTokens":null,"outputTokens":null}}',43,'tester','2026-12-25T21:54:08.307Z',NULL,'{"outcome":"PASSED","checked":true,"agent":"baseline (no model)","model":null,"catalog":"embedded","at":"2026-12-25T21:54:08.455Z","results":[{"id":"sky","question":"How many exposures had a clear sky?","verdict":"pass","passed":1,"tries":1,"reason":"The result is the expected one.","sql":"SELECT COUNT(*)\nFROM exposures\nWHERE exposures.sky = ''Clear''","diagnosis":null,"context":"ebd503e552ba14c4a873bf4c8237dc5d"}],"others":{"affected":0,"tried":0,"broken":[]},"usage":{"calls":1,"inputTokens":null,"outputTokens":null}}',NULL,'{"own":[0],"undo":null,"recovery":null,"writtenAt":"2026-12-25T21:54:08.317Z"}');
INSERT INTO "proposals" VALUES('project','p-c93575a679','2026-12-25T21:54:03.395Z','rejected','281e682e6e275baecd9ea172b892532cbe9ac9e0fdc4765f335b907df181921b','{"kind":"healing","gap":{"rule":"undocumented-unit","table":"exposures","column":"span","term":null,"confirmed":true,"fingerprint":"cd1b5429a9fd07be"},"run":"run-cc4056f8d6","questions":["span"],"model":null,"author":null,"wording":{"text":"Stored in seconds: divide by 60 for minutes.","replace":false},"ask":null,"memory":[],"changes":[{"kind":"description","table":"exposures","column":"span","name":null,"before":null,"after":"Stored in seconds: divide by 60 for minutes."}],"reasoning":"The agent''s query is right once the column is scaled, so the unit is the only fact that it lacked.","confidence":0.9,"trial":{"outcome":"effective","before":{"passed":0,"tries":4},"after":{"passed":4,"tries":4},"otherBlocked":{"passed":0,"tries":0},"paraphrases":{"passed":0,"tries":0},"others":{"affected":0,"tried":0,"broken":[]},"together":[],"checked":true,"complete":true,"draft":1,"drafts":1,"agent":"baseline (no model)","model":null,"at":"2026-12-25T21:54:03.387Z"},"trialNote":null,"evidence":["The agent used exposures.span as it is stored, from 120 to 2400.","With exposures.span divided by 60 the answer is right, and the description of exposures.span does not give its unit."],"follows":null,"usage":{"calls":8,"inputTokens":null,"outputTokens":null}}',45,'tester','2026-12-25T21:54:09.112Z','Spans are being moved to minutes.',NULL,NULL,NULL);
INSERT INTO "proposals" VALUES('project','p-9de2bc8f07','2026-12-25T21:54:09.827Z','asking','4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945','{"kind":"healing","gap":{"rule":"undocumented-unit","table":"exposures","column":"span","term":null,"confirmed":true,"fingerprint":"cd1b5429a9fd07be"},"run":"run-cc4056f8d6","questions":["span"],"model":null,"author":null,"wording":null,"ask":{"question":"How should the description of exposures.span put it?","of":[],"choices":[]},"memory":[{"id":"m-9774a46873","reason":"Spans are being moved to minutes."}],"changes":[],"reasoning":"A reviewer turned down what the evidence gives.","confidence":0,"trial":null,"trialNote":"There is nothing to try until it is answered.","evidence":["The agent used exposures.span as it is stored, from 120 to 2400.","With exposures.span divided by 60 the answer is right, and the description of exposures.span does not give its unit."],"follows":"p-c93575a679","usage":{"calls":0,"inputTokens":null,"outputTokens":null}}',53,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE "run_digests" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "run_id" text not null, "body" text not null, constraint "run_digests_key" primary key ("workspace_id", "run_id"));
INSERT INTO "run_digests" VALUES('project','run-cc4056f8d6','{"summary":{"pass":1,"fail":2,"unjudged":0,"error":0},"heldOut":{"pass":1,"fail":0,"unjudged":0,"error":0},"usage":{"calls":0,"inputTokens":null,"outputTokens":null},"faults":{"catalog":2},"gaps":[{"rule":"undocumented-values","table":"exposures","column":"sky","confirmed":true,"evidence":["The agent compared exposures.sky with ''clear'', which no row has.","exposures.sky has 3 distinct values: ''Clear'', ''Hazy'', ''Cloudy''.","With ''Clear'' for ''clear'' the answer is right, and the description of exposures.sky does not give its values."],"blocks":1,"example":"sky"},{"rule":"undocumented-unit","table":"exposures","column":"span","confirmed":true,"evidence":["The agent used exposures.span as it is stored, from 120 to 2400.","With exposures.span divided by 60 the answer is right, and the description of exposures.span does not give its unit."],"blocks":1,"example":"span"},{"rule":"missing-owner","table":"exposures","column":null,"confirmed":false,"evidence":["exposures has no owner to ask."],"blocks":2,"example":"sky"}],"causes":[]}');
CREATE TABLE "run_questions" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "run_id" text not null, "id" text not null, "body" text not null, "position" integer not null, constraint "run_questions_key" primary key ("workspace_id", "run_id", "id"));
INSERT INTO "run_questions" VALUES('project','run-cc4056f8d6','sky','{"sql":["SELECT COUNT(*) FROM exposures WHERE sky = ''Clear''"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"sky","question":"How many exposures had a clear sky?"}',0);
INSERT INTO "run_questions" VALUES('project','run-cc4056f8d6','span','{"sql":["SELECT SUM(span) / 60 FROM exposures"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"span","question":"What is the total span in minutes?"}',1);
INSERT INTO "run_questions" VALUES('project','run-cc4056f8d6','all','{"sql":["SELECT COUNT(*) FROM exposures WHERE 1 = 1"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":true,"tags":[],"unanswerable":false,"id":"all","question":"How many exposures are there?"}',2);
CREATE TABLE "run_results" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "run_id" text not null, "question_id" text not null, "question_key" text not null, "verdict" text not null, "fault" text not null, "body" text not null, "position" integer not null, "run_number" integer not null, constraint "run_results_key" primary key ("workspace_id", "run_id", "position"));
INSERT INTO "run_results" VALUES('project','run-cc4056f8d6','sky','0fb3b1ae8bd7fb47ecf3','fail','catalog','{"id":"sky","question":"How many exposures had a clear sky?","holdout":false,"checked":true,"verdict":"fail","reason":"Expected 4 and got 0.","fault":"catalog","diagnosis":"The description of exposures.sky does not give its values."}',0,41);
INSERT INTO "run_results" VALUES('project','run-cc4056f8d6','span','78c6353cd5d27ea1e70c','fail','catalog','{"id":"span","question":"What is the total span in minutes?","holdout":false,"checked":true,"verdict":"fail","reason":"Expected 122 and got 7320. The values differ by a factor of 60 (too large).","fault":"catalog","diagnosis":"The description of exposures.span does not give its unit."}',1,41);
INSERT INTO "run_results" VALUES('project','run-cc4056f8d6','all','4a263404a6f5aff030e0','pass','','{"id":"all","question":"How many exposures are there?","holdout":true,"checked":true,"verdict":"pass","reason":"The result is the expected one.","fault":null,"diagnosis":null}',2,41);
CREATE TABLE "runs" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "id" text not null, "created_at" text not null, "status" text not null, "body" text not null, "number" integer not null, "note" text, constraint "runs_key" primary key ("workspace_id", "id"));
INSERT INTO "runs" VALUES('project','run-cc4056f8d6','2026-12-25T21:54:01.075Z','finished','{"suite":"Nightly","agent":"baseline (no model)","model":null,"catalog":"embedded","dialect":"sqlite","source":{"kind":"model","model":"none"},"chosenModel":null,"repeat":2}',41,NULL);
CREATE TABLE "sessions" ("token" text not null primary key, "account_id" text not null references "accounts" ("id") on delete cascade, "workspace_id" text not null, "created_at" text not null, "seen_at" text not null);
INSERT INTO "sessions" VALUES('c41f247bec7648afa5510617a59203498f34ae4c809d099a844e5ba1f8de41fd','operator','project','2026-12-25T21:54:00.677Z','2026-12-25T21:54:00.677Z');
INSERT INTO "sessions" VALUES('b21e5fd8f492f967b14415ff99393c4664597892cfdbcb47299814a301d2a175','a-ad0b578fc1','w-361bf83be6','2026-12-25T21:54:04.684Z','2026-12-25T21:54:04.684Z');
CREATE TABLE "suite_questions" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "suite_id" text not null, "id" text not null, "body" text not null, "position" integer not null, constraint "suite_questions_key" primary key ("workspace_id", "suite_id", "id"));
INSERT INTO "suite_questions" VALUES('project','s-7eba0972a1','sky','{"sql":["SELECT COUNT(*) FROM exposures WHERE sky = ''Clear''"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"sky","question":"How many exposures had a clear sky?"}',0);
INSERT INTO "suite_questions" VALUES('project','s-7eba0972a1','span','{"sql":["SELECT SUM(span) / 60 FROM exposures"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"span","question":"What is the total span in minutes?"}',1);
INSERT INTO "suite_questions" VALUES('project','s-7eba0972a1','all','{"sql":["SELECT COUNT(*) FROM exposures WHERE 1 = 1"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":true,"tags":[],"unanswerable":false,"id":"all","question":"How many exposures are there?"}',2);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','product-count','{"sql":["SELECT COUNT(*) FROM products"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"product-count","question":"How many products are there?"}',0);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','orders-march','{"sql":["SELECT COUNT(*) FROM orders WHERE placed_at >= ''2025-03-01'' AND placed_at < ''2025-04-01''"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"orders-march","question":"How many orders were placed in March 2025?"}',1);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','tent-price','{"sql":["SELECT AVG(p.list_price) FROM products p JOIN categories c ON c.id = p.category_id WHERE c.name = ''Tents''"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"tent-price","question":"What is the average list price of tents?"}',2);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','shipments-by-carrier','{"sql":["SELECT c.name, COUNT(*) FROM shipments s JOIN carriers c ON c.id = s.carrier_id GROUP BY c.name"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"shipments-by-carrier","question":"How many shipments are there per carrier?"}',3);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','best-sellers','{"sql":["SELECT c.name FROM order_items i\nJOIN products p ON p.id = i.product_id JOIN categories c ON c.id = p.category_id\nGROUP BY c.name ORDER BY SUM(i.quantity) DESC LIMIT 3"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"best-sellers","question":"What are the top 3 categories by quantity?"}',4);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','best-margin','{"sql":["SELECT name FROM products ORDER BY list_price - unit_cost DESC LIMIT 1"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"best-margin","question":"Which product has the highest margin?"}',5);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','cancelled-orders','{"sql":["SELECT COUNT(*) FROM orders WHERE status = ''X''"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":["What is the number of cancelled orders?"],"holdout":false,"tags":[],"unanswerable":false,"id":"cancelled-orders","question":"How many orders were cancelled?"}',6);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','delivered-2024','{"sql":["SELECT COUNT(*) FROM orders WHERE status = ''D'' AND year(placed_at) = 2024"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"delivered-2024","question":"How many delivered orders were placed in 2024?"}',7);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','marketplace-orders','{"sql":["SELECT COUNT(*) FROM orders WHERE channel = ''Marketplace''"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"marketplace-orders","question":"How many orders came through the marketplace channel?"}',8);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','urgent-tickets','{"sql":["SELECT COUNT(*) FROM tickets WHERE priority = 1 AND year(opened_on) = 2025"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"urgent-tickets","question":"How many urgent tickets were opened in 2025?"}',9);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','average-amount','{"sql":["SELECT ROUND(AVG(amount) / 100, 2) FROM orders"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":["finance"],"unanswerable":false,"id":"average-amount","question":"What is the average order amount in dollars?"}',10);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','product-weight','{"sql":["SELECT AVG(weight) / 1000 FROM products"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"product-weight","question":"What is the average product weight in kilograms?"}',11);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','customer-count','{"sql":["SELECT COUNT(*) FROM customers WHERE deleted_at IS NULL"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"customer-count","question":"How many customers do we have?"}',12);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','customers-germany','{"sql":["SELECT COUNT(*) FROM customers WHERE country = ''DE'' AND deleted_at IS NULL"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"customers-germany","question":"How many customers are in Germany?"}',13);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','shipment-weight','{"sql":["SELECT AVG(scale_weight_kg) FROM shipments"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"shipment-weight","question":"What is the average shipment weight?"}',14);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','units-in-stock','{"sql":["SELECT SUM(units) FROM stock_v2"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"units-in-stock","question":"How many units are in stock?"}',15);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','net-revenue-march','{"sql":["SELECT SUM(amount - discount) / 100 FROM orders\nWHERE status <> ''X'' AND placed_at >= ''2025-03-01'' AND placed_at < ''2025-04-01''"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":["How much net revenue did we make in March 2025?"],"holdout":false,"tags":["finance"],"unanswerable":false,"id":"net-revenue-march","question":"What was net revenue in March 2025?"}',16);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','premium-products','{"sql":["SELECT COUNT(*) FROM products WHERE list_price >= 300"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"premium-products","question":"How many premium products are there?"}',17);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','ticket-rating','{"sql":["SELECT AVG(satisfaction_rating) FROM tickets"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"ticket-rating","question":"What is the average ticket rating?"}',18);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','median-price','{"sql":["SELECT MEDIAN(list_price) FROM products"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"median-price","question":"What is the median list price of products?"}',19);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','above-average','{"sql":["SELECT COUNT(*) FROM products WHERE list_price > (SELECT AVG(list_price) FROM products)"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"above-average","question":"How many products have a list price above the average list price?"}',20);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','second-dearest','{"sql":["SELECT name FROM products ORDER BY list_price DESC LIMIT 1 OFFSET 1"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":false,"tags":[],"unanswerable":false,"id":"second-dearest","question":"Which product has the second highest list price?"}',21);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','categories-count','{"sql":["SELECT c.name, COUNT(*) FROM products p JOIN categories c ON c.id = p.category_id GROUP BY c.name"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":true,"tags":[],"unanswerable":false,"id":"categories-count","question":"How many products are there per category?"}',22);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','cancelled-by-channel','{"sql":["SELECT channel, COUNT(*) FROM orders WHERE status = ''X'' GROUP BY channel"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":true,"tags":[],"unanswerable":false,"id":"cancelled-by-channel","question":"How many cancelled orders are there per channel?"}',23);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','app-amount','{"sql":["SELECT SUM(amount) / 100 FROM orders WHERE channel = ''Mobile App''"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":true,"tags":["finance"],"unanswerable":false,"id":"app-amount","question":"What is the total amount of mobile app orders in dollars?"}',24);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','customers-by-country','{"sql":["SELECT country, COUNT(*) FROM customers WHERE deleted_at IS NULL GROUP BY country"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":true,"tags":[],"unanswerable":false,"id":"customers-by-country","question":"How many customers are there in each country?"}',25);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','net-revenue-by-channel','{"sql":["SELECT channel, SUM(amount - discount) / 100 FROM orders WHERE status <> ''X'' AND year(placed_at) = 2024 GROUP BY channel"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":true,"tags":["finance"],"unanswerable":false,"id":"net-revenue-by-channel","question":"What was net revenue per channel in 2024?"}',26);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','heaviest-carrier','{"sql":["SELECT c.name, SUM(s.scale_weight_kg) FROM shipments s JOIN carriers c ON c.id = s.carrier_id GROUP BY c.name"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":true,"tags":[],"unanswerable":false,"id":"heaviest-carrier","question":"What is the total weight of shipments per carrier?"}',27);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','pending-orders','{"sql":["SELECT COUNT(*) FROM orders WHERE status = ''P''"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":true,"tags":[],"unanswerable":false,"id":"pending-orders","question":"How many orders are pending?"}',28);
INSERT INTO "suite_questions" VALUES('w-361bf83be6','s-b449df40b2','wholesale-customers','{"sql":["SELECT COUNT(*) FROM customers WHERE segment = ''W'' AND deleted_at IS NULL"],"rows":null,"ordered":null,"tolerance":null,"strict":false,"paraphrases":[],"holdout":true,"tags":[],"unanswerable":false,"id":"wholesale-customers","question":"How many wholesale customers are there?"}',29);
CREATE TABLE "suites" ("workspace_id" text not null references "workspaces" ("id") on delete cascade, "id" text not null, "name" text not null, "number" integer not null, constraint "suites_key" primary key ("workspace_id", "id"));
INSERT INTO "suites" VALUES('project','s-7eba0972a1','Nightly',39);
INSERT INTO "suites" VALUES('w-361bf83be6','s-b449df40b2','Sample questions',107);
CREATE TABLE "workspaces" ("id" text not null primary key, "created_at" text not null, "next_number" integer not null, "name" text, "connections" text);
INSERT INTO "workspaces" VALUES('project','2026-12-25T21:54:00.365Z',55,'metamend-test-gRNPhN',NULL);
INSERT INTO "workspaces" VALUES('w-361bf83be6','2026-12-25T21:54:04.673Z',108,'steward@example.com','v1.urBmrkPCJj9iuCNr06UuqPlrBcMe7rUncZ5ZLiLOz6J_eN5EcBOIT2w934sjIo6gz4enEBQLD1cltNK7FqlZczWx841xP-MReGwvKC1nxxv31Ut0SKoGYTsVd7QgTETuoo7FD_wW_ipa5VfMRT9zOXufQB8iq4AkYo7yiFQ6QxEiIOCROijVY6YWju7A2lA552Bzjso5EjmkJLiY7l7aXGNACY2OeOsAm_WpQ3kqWt9iUaGu3TUCD4DVpQ');
CREATE INDEX "runs_by_number" on "runs" ("workspace_id", "number");
CREATE INDEX "members_by_account" on "members" ("account_id");
CREATE INDEX "jobs_by_status" on "jobs" ("status");
CREATE INDEX "jobs_by_number" on "jobs" ("workspace_id", "number");
CREATE INDEX "suite_questions_by_position" on "suite_questions" ("workspace_id", "suite_id", "position");
CREATE INDEX "run_results_by_id" on "run_results" ("workspace_id", "run_id", "question_id");
CREATE INDEX "run_results_by_verdict" on "run_results" ("workspace_id", "run_id", "verdict", "position");
CREATE INDEX "run_results_by_fault" on "run_results" ("workspace_id", "run_id", "fault", "position");
CREATE INDEX "run_results_by_question" on "run_results" ("workspace_id", "question_key", "run_number");
COMMIT;
