- id: decision-letters
  kind: codes
  targets: [application.decision, application]
  text:
    application.decision is 'C' (conditional offer), 'U' (unconditional offer), 'V' (varied offer, with a foundation term), 'D' (rejected
    by the university), 'W' (withdrawn by the applicant), 'A' (awaiting assessment) or 'R' (referred for interview). Offers are 'C', 'U' and
    'V'.
  mentions: [["'C'", conditional], ["'U'", unconditional], ["'V'", varied], offer]
- id: fee-categories
  kind: codes
  targets: [enrolment.fee_cat, enrolment]
  text:
    enrolment.fee_cat is 1 = Home, 2 = Islands, 3 = overseas self-funded or 4 = overseas sponsored. Overseas (international) students are
    3 and 4.
  mentions: ["3", "4", [overseas, international]]
- id: degree-classes
  kind: spelling
  targets: [award.classification, award]
  text:
    Degree classes are stored as 'I' (first), 'II(i)' (2:1), 'II(ii)' (2:2) and 'III' (third), and for master's degrees 'DIS', 'MER' and
    'PAS'.
  mentions: [II(i)]
- id: postcode-no-space
  kind: spelling
  targets: [student_address.postcode, student_address]
  text: Postcodes are stored in capitals without the space, as in 'WM12AB' for WM1 2AB. The district is all but the last three characters.
  mentions: [[no space, without the space, without a space, without spaces, last three, last 3]]
- id: award-thousands
  kind: unit
  targets: [research_grant.award_value, research_grant, v_grant_portfolio.award_value, v_grant_portfolio]
  text: research_grant.award_value is in thousands of pounds. Multiply by 1000 for pounds.
  mentions: [[thousand, "1000", "1,000"]]
- id: partner-college
  kind: default-filter
  targets: [enrolment, enrolment.site]
  text:
    Enrolments at site 'HLC' belong to a partner college whose degrees the university only validates. Leave them out of every figure on
    student numbers, FTE and withdrawals.
  mentions: [HLC]
- id: title-holders
  kind: default-filter
  targets: [staff, staff.appt_basis]
  text:
    People with appt_basis 'HON' (honorary) or 'EMR' (emeritus) are unpaid title holders and are left out of staff numbers, starters and
    leavers. Staff are 'OPN' and 'FTC'.
  mentions: [[HON, OPN], [EMR, FTC]]
- id: address-in-use
  kind: current-row
  targets: [student_address, student_address.seq_no]
  text: student_address keeps earlier addresses. The current one of each type has seq_no 0, and higher numbers are older.
  mentions: [seq_no, ["0", zero, lowest]]
- id: last-sitting
  kind: current-row
  targets: [module_result, module_result.sit_no, v_mark_sheet, v_mark_sheet.sit_no]
  text:
    module_result has a row for each sitting, with resits under the same acad_year. A student's result on a module is the row with the
    highest sit_no.
  mentions: [sit_no, [highest, latest, last, max, greatest]]
- id: library-card
  kind: join
  targets: [library_loan.borrower, library_gate.card_no, library_loan, library_gate, student.student_id]
  text:
    A student's library card number (library_loan.borrower, library_gate.card_no) is 'S', the six-digit student_id and a two-digit issue
    number. Join by casting characters 2 to 7 to an integer. Cards that start with 'T' are staff.
  mentions: [student_id, [substr, characters 2, six-digit, 6-digit, six digits]]
- id: project-key
  kind: join
  targets:
    [
      grant_txn,
      grant_txn.project_no,
      grant_txn.cost_centre,
      research_grant,
      research_grant.project_no,
      research_grant.cost_centre,
    ]
  text: grant_txn joins research_grant on cost_centre and project_no together. Project numbers start again in each cost centre.
  mentions: [cost_centre, project_no]
- id: investigator-payroll
  kind: join
  targets: [research_grant.pi_no, research_grant, staff.payroll_no]
  text: research_grant.pi_no holds a payroll number and joins staff.payroll_no. It is not staff.staff_id, although the values overlap.
  mentions: [payroll_no]
- id: running-totals
  kind: grain
  targets:
    [
      rpt_recruitment_weekly,
      rpt_recruitment_weekly.enquiries,
      rpt_recruitment_weekly.open_day_bookings,
      rpt_recruitment_weekly.week_ending,
    ]
  text:
    A row of rpt_recruitment_weekly is a department's running total for the cycle up to that week. A cycle's total is on its latest
    week_ending, and weeks must not be summed.
  mentions: [[running total, cumulative, to date, so far, latest week]]
- id: tutors-moved
  kind: deprecated
  targets: [personal_tutor, student_adviser]
  text: personal_tutor was frozen at the end of 2024/25. Current personal tutors are in student_adviser, which has one row per current student.
  mentions: [student_adviser]
- id: recorded-mark
  kind: look-alike
  targets:
    [module_result.mark, module_result.rec_mark, module_result, v_mark_sheet.mark, v_mark_sheet.rec_mark, v_mark_sheet]
  text: module_result.mark is the marker's provisional mark. The official mark, used for all reporting and for passes and fails, is rec_mark.
  mentions: [rec_mark]
- id: no-tariff
  kind: sentinel
  targets: [application.tariff_points, application]
  text:
    tariff_points of 999 means that the qualifications carry no tariff. It is not a score, and is left out of averages, maximums and
    thresholds.
  mentions: ["999"]
- id: full-time-load
  kind: null-meaning
  targets: [enrolment.load_pct, enrolment]
  text: A NULL load_pct means that the student is full time, and counts as 100. It is only filled in for part-time students.
  mentions: [["NULL", empty, blank], [full-time, full time, "100"]]
- id: spend-negative
  kind: sign
  targets: [grant_txn.amount, grant_txn]
  text:
    In grant_txn, spending has a negative amount and money received from the funder a positive one. Spend is the negative rows alone, with
    the sign flipped.
  mentions: [[negative, < 0, below zero]]
- id: ledger-day-number
  kind: time
  targets: [fee_ledger.post_date, fee_ledger]
  text: fee_ledger.post_date is the number of days since 31 December 1967. The date is DATE '1967-12-31' + post_date.
  mentions: [["1967", "1968"]]
- id: turnstile-utc
  kind: time
  targets: [library_gate.entered_at, library_gate]
  text: library_gate.entered_at is in UTC, and the university reports UK clock time. Add one hour during British Summer Time.
  mentions: [[UTC, GMT, Europe/London, 1 hour, one hour, an hour]]
- id: teaching-week
  kind: calendar
  targets:
    [
      teaching_session,
      teaching_session.session_date,
      library_gate,
      library_gate.entered_at,
      library_loan,
      library_loan.loaned_on,
    ]
  term: Teaching week
  text: "Teaching weeks run Monday to Sunday. Week 1 starts on the fourth Monday of September: 2024-09-23 in 2024/25 and 2025-09-22 in 2025/26."
  mentions: [[fourth Monday, 09-22, 09-23, 22 September, 23 September, September 22, September 23]]
- id: first-generation
  kind: json
  targets: [application.form_data, application]
  text:
    An applicant is first-generation (first in their family to go to university) when the key wp.par_he in the JSON of form_data is 'N'.
    It is otherwise 'Y', 'X' (declined to say) or absent.
  mentions: [par_he]
- id: gateway-module
  kind: term
  targets: [module, module.level, module.is_compulsory, module.exam_weight]
  term: Gateway module
  text: A gateway module is a compulsory level 4 module with an exam_weight of 50 or more.
  mentions: [compulsory, "4", "50"]
- id: stale-ucas-id
  kind: stale
  targets: [applicant.ucas_id]
  text: Never null.
  truth: Direct applicants, accepted since 2024 entry, have no UCAS number.
- id: stale-item-formats
  kind: stale
  targets: [library_item.format]
  text: One of 'Book', 'Journal' or 'DVD'.
  truth: "'Laptop' has been a fourth format since August 2024."
- id: stale-loan-item
  kind: stale
  targets: [library_loan.item_id]
  text: Every value exists in library_item.
  truth: Stock weeded in summer 2025 was deleted from library_item, and its loans remain.
- id: stale-credit-range
  kind: stale
  targets: [module.credits]
  text: Ranges from 10 to 40.
  truth: Master's dissertations carry 60 credits.
- id: holds-application-applicant
  kind: holds
  targets: [application.applicant_id]
  text: Every value exists in applicant.
- id: holds-one-award
  kind: holds
  targets: [award.student_id]
  text: No student appears twice.
- id: holds-year-of-study
  kind: holds
  targets: [enrolment.year_of_study]
  text: Ranges from 1 to 3.
- id: holds-entry-types
  kind: holds
  targets: [fee_ledger.entry_type]
  text: One of 'Invoice', 'Payment' or 'Waiver'.
- id: holds-module-level
  kind: holds
  targets: [module.level]
  text: Between 4 and 7.
- id: holds-grant-ref
  kind: holds
  targets: [research_grant.grant_ref]
  text: Unique.
- id: holds-uni-email
  kind: holds
  targets: [student.uni_email]
  text: Never null.
- id: holds-address-types
  kind: holds
  targets: [student_address.addr_type]
  text: Either 'HOME' or 'TERM'.
