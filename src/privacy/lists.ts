/** What a user adds to the built-in lists, and takes off them. */
export interface PrivacySettings {
  readonly columns: readonly string[];
  readonly tags: readonly string[];
  readonly people: readonly string[];
  /** Entries to take off the three lists, and `table.column` patterns that are not personal. */
  readonly except: readonly string[];
  /** The only columns whose values may go into evidence, prompts and drafts, as `table.column` patterns. */
  readonly showValues: readonly string[];
}

const entries = (text: string): readonly string[] => text.trim().split(/\s+/);

export const BUILT_IN = {
  /** A column is personal when its name has one of these, as whole words or at the end of one. */
  columns: entries(`email e_mail phone telephone telefon telefono tel mobile cell_number msisdn fax password passwd
    pwd passcode secret api_key access_key private_key access_token refresh_token auth_token session_token ssn
    social_security national_id tax_id passport driver_license driving_licence mrn medical_record_number iban
    card_number cc_number credit_card account_number cvv cvc date_of_birth birth_date birthday dob ip_address street
    address addr first_name last_name full_name middle_name given_name family_name maiden_name surname forename
    nickname fname lname user_name billing_name shipping_name delivery_name bill_to_name ship_to_name name_on_card
    name_on_account cc_name`),
  /** A column is personal when it, or its table, has a tag or a term with one of these. */
  tags: entries("pii personal sensitive secret confidential phi"),
  /** Words for a person. The name of one is personal. */
  people: entries(`actor adviser advisor agent analyst applicant approver artist assignee athlete attendant attendee
    attorney author beneficiary borrower buyer candidate cardholder caregiver cashier chef child children citizen
    claimant clerk client clinician coach colleague consultant contact contractor courier cust customer defendant
    dentist dependent director doctor donor driver emp employee engineer fan father friend guardian guest holder
    inmate instructor intern kin lawyer lead learner lecturer manager member mentor mgr mother nominee nurse officer
    owner participant passenger patient patron payee payer people person personnel pharmacist physician pilot player
    policyholder practitioner professor prospect pupil recipient recruiter referee rep representative researcher
    resident respondent reviewer rider salesman salesperson sender shopper singer spouse staff student subscriber
    supervisor surgeon teacher technician therapist tourist trainee trainer traveler traveller tutor user usr visitor
    volunteer voter waiter witness worker writer`),
};

export function isColumnPattern(entry: string): boolean {
  return entry.includes(".");
}
