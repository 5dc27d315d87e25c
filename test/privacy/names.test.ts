import { expect, test } from "vitest";
import { defaultSettings } from "../../src/app/project/settings.js";
import { PersonalNames } from "../../src/privacy/names.js";

const each = (text) => text.trim().split(/\s+/);

/** `table.column:type`, of which only the column is needed. */
function isPersonal(spec, privacy = {}, others = []) {
  const names = new PersonalNames(defaultSettings({ privacy }).privacy);
  const [, table = "", name, type] = /^(?:(.*)\.)?([^:]*)(?::(.*))?$/.exec(spec);
  return names.isPersonal(
    name,
    type,
    names.isOfPeople(
      table,
      others.map((other) => ({ name: other })),
    ),
  );
}

test.each(
  each(`email ContactEmail phone2 phonenumber user_passwords apiKey APIKEY billing_addresses phone:int dob:date
    full_name FirstName lastname surname name_last frst_nm patient_name CUST_NM customername name_of_guest
    employee_display_name customers.name dim_customers.name crm.stg_patients_history.display_name customer.c_name
    staff.Name people.name manager account_owner approved_by assigned_to username tel tel_no telno cellphone homephone
    workemail cell_no homeaddress customerfirstname billing_name ShippingName ship_to_name name_on_card nameoncard cc_number
    ccnum card_no:int`),
)("%s is personal", (spec) => expect(isPersonal(spec)).toBe(true));

test.each(
  each(`name products.name customer_segments.name product_name customer_segment_name file_name hostname headphones adobe_id
    key email_count has_phone phone_type email_opt_in:boolean customer_id manager:int user_agent client paid_by
    repeat_customer customers.tier hotel modelname smartphone automobile voicemail cell_id order_no plan_name`),
)("%s is not", (spec) => expect(isPersonal(spec)).toBe(false));

test("a name is a person's where the table's other columns say so", () => {
  expect([["gender"], ["weight"]].map((others) => isPersonal("anglers.name", {}, others))).toEqual([true, false]);
  expect(isPersonal("anglers.name", {}, ["cellphone"])).toBe(true);
  const beside = (table) => isPersonal(`${table}.name`, {}, ["contact_email"]);
  expect(["anglers", "stores", "dim_branches", "accounts"].map(beside)).toEqual([true, false, false, false]);
});

test("a user adds words and takes them off", () => {
  expect(isPersonal("marital_status", { columns: ["marital"] })).toBe(true);
  expect(isPersonal("anglers.name", { people: ["angler"] })).toBe(true);
  expect(isPersonal("customers.name", { except: ["customer"] })).toBe(false);
  expect(isPersonal("street", { except: ["Street"] })).toBe(false);
});
