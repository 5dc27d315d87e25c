tables:
  - name: applicant
    description: People who have applied to study with us.
    owners: [admissions]
    columns:
      - name: ucas_id
        description: UCAS personal number. Missing for people who applied to us directly, which has been possible since 2024 entry.
        tags: [pii]
      - name: forename
        tags: [pii]
      - name: surname
        tags: [pii]
      - name: date_of_birth
        tags: [pii]
      - name: email
        tags: [pii]
      - name: country
        description: Country of residence, written out in full.
  - name: application
    description: Applications for a place on a programme.
    owners: [admissions]
    columns:
      - name: applicant_id
        description: Every value exists in applicant.
      - name: entry_year
        description: Year of the September in which the applicant would start.
      - name: decision
        description:
          "Where the application stands. Three letters count as offers: C is conditional, U unconditional, and V a varied offer (a place
          with a foundation term first). D means we turned the applicant down, W that they withdrew. The rest are undecided: A is awaiting
          first assessment (not accepted) and R has been referred for interview (not rejected)."
      - name: tariff_points
        description:
          "Tariff score of entry qualifications. Undergraduate applications only. Admissions key in 999 when the qualifications carry no
          tariff, so it isn't a score: drop it before averaging, ranking or applying a threshold."
      - name: form_data
        description:
          "Other answers from the application form, as JSON. $.wp.par_he says whether a parent went into higher education: 'Y', 'N', or
          'X' for declined to say, and it can be absent. First-generation (first in family) applicants are those with 'N'."
  - name: award
    description: Degrees conferred.
    owners: [registry]
    columns:
      - name: student_id
        description: The graduate. No student appears twice.
      - name: classification
        description:
          "Class of the award, as printed on the certificate: 'I' for a first, 'II(i)' for a 2:1 or upper second, 'II(ii)' for a 2:2 or
          lower second, 'III' for a third. Master's degrees have 'DIS' (distinction), 'MER' (merit) or 'PAS' (pass)."
  - name: department
    description: Academic departments.
    columns:
      - name: dept_name
        description: Short name, such as 'History' or 'Law'.
  - name: enrolment
    description:
      Annual enrolment record, one row per student per year. Always filter on site <> 'HLC' when reporting student numbers, FTE or
      withdrawals.
    owners: [registry]
    terms: [Fresher]
    columns:
      - name: acad_year
        description: "Academic year, by the calendar year in which it starts: 2024 is 2024/25."
      - name: year_of_study
        description: Year of the programme. Ranges from 1 to 3.
      - name: fee_cat
        description:
          "Fee category: 1 Home, 2 Islands (Channel Islands and Isle of Man), 3 overseas paying their own way, 4 overseas with a sponsor.
          Overseas or international students means 3 and 4 together; Islands is neither Home nor overseas."
      - name: load_pct
        description:
          Study load as a percentage of full time. Only entered for part-timers, so NULL is a full-time student and counts as 100. FTE is
          coalesce(load_pct, 100) / 100.
      - name: withdrawn_on
        description: Date of withdrawal, if the student left during the year.
      - name: site
        description:
          "CTY and PRK are our two campuses. HLC is Holme Lacey College, whose degrees we only validate: its people are registered here
          but are not our students, and we never count them."
  - name: fee_ledger
    description: Tuition fee accounts.
    owners: [finance]
    columns:
      - name: acad_year
        description: "Academic year, by the calendar year in which it starts: 2024 is 2024/25."
      - name: entry_type
        description: One of 'Invoice', 'Payment' or 'Waiver'.
      - name: amount
        description: In pounds. Always positive.
      - name: post_date
        description:
          "Posting date, in the records system's internal form: a count of days since 31 December 1967. DATE '1967-12-31' + post_date
          gives the real date."
  - name: grant_txn
    description:
      Finance postings on research projects. To reach the grant, match research_grant on cost_centre and project_no together, because
      each cost centre numbers its projects from 1.
    owners: [research-office]
    columns:
      - name: amount
        description:
          Amount in pounds, seen like a bank statement. Spending is negative and money received from the funder is positive. For spend,
          take only the negative rows and flip the sign.
  - name: library_gate
    description: Entries through the library turnstiles.
    owners: [library]
    terms: [Teaching week]
    columns:
      - name: entered_at
        description:
          Time of entry. The turnstiles keep UTC all year, while we report UK clock time, so add an hour during British Summer Time (30
          March to 26 October in 2025).
      - name: card_no
        description:
          "Card swiped, in the same form as library_loan.borrower: for cards starting 'S', characters 2 to 7 cast to an integer are the
          student_id."
  - name: library_item
    description: Library stock.
    owners: [library]
    columns:
      - name: format
        description: One of 'Book', 'Journal', 'DVD' or 'Laptop'.
      - name: price
        description: Purchase price in pounds.
  - name: library_loan
    owners: [library]
    terms: [Teaching week]
    columns:
      - name: item_id
        description: The item lent. Weeded stock is deleted from library_item, so some older loans have no match there.
      - name: borrower
        description:
          Library card number. A student's card is 'S', the six-digit student_id, then a two-digit issue number that changes when the
          card is replaced; staff cards start with 'T'. For 'S' cards, join on CAST(substr(borrower, 2, 6) AS INTEGER) = student_id.
  - name: module
    description: Module catalogue.
    owners: [registry]
    terms: [Gateway module]
    columns:
      - name: level
        description: Level of study. Between 4 and 7.
      - name: credits
        description: Credit value. Ranges from 10 to 60.
      - name: exam_weight
        description: Percentage of the assessment that is by exam.
  - name: module_result
    description:
      Marks for modules, with a row for every sitting. Resits are filed under the same acad_year. A student's result on a module is
      the row with their highest sit_no, even if an earlier sitting scored more; use just that row unless asked about a particular sitting.
    owners: [registry]
    terms: [Pass mark]
    columns:
      - name: acad_year
        description: "Academic year, by the calendar year in which it starts: 2024 is 2024/25."
      - name: mark
        description: "The marker's provisional mark out of 100, before scaling, late penalties and resit caps. Not for reporting: use rec_mark."
      - name: rec_mark
        description: The mark out of 100 that the exam board recorded. This is what anyone means by a mark, and it decides passes and fails.
  - name: personal_tutor
    description: Frozen at the end of 2024/25 and kept for reference only. Personal tutors are now held in student_adviser.
  - name: programme
    description: Degree programmes.
    owners: [registry]
    columns:
      - name: title
        description: Full title, such as 'BA History'. Unique.
      - name: level
        description: Either 'UG' or 'PGT'. These are undergraduate and taught postgraduate.
  - name: research_grant
    description: Grants won.
    owners: [research-office]
    columns:
      - name: grant_ref
        description: Our reference for the grant. Unique.
      - name: pi_no
        description: Principal investigator, by payroll number. Join to staff.payroll_no. The values look like staff_id but that gives the wrong person.
      - name: award_value
        description: Total value of the award in thousands of pounds, so 250.0 is £250,000.
      - name: project_no
        description: Only unique within a cost_centre. grant_txn needs both columns.
  - name: rpt_recruitment_weekly
    description:
      Weekly figures for the recruitment dashboard. Each row is a department's running total for the cycle so far, so never add weeks
      together. Read the latest week_ending of an entry_year for the cycle's total, and subtract one week's row from another's for what came
      in between.
    owners: [planning]
    columns:
      - name: entry_year
        description: Year of entry that the recruitment cycle is for.
  - name: staff
    description: Staff records from HR.
    owners: [hr]
    columns:
      - name: forename
        tags: [pii]
      - name: surname
        tags: [pii]
      - name: email
        tags: [pii]
      - name: job_family
        description: One of 'Academic', 'Research', 'Professional' or 'Technical'.
      - name: end_date
        description: Leaving date. Empty for people who are still with us.
      - name: appt_basis
        description:
          OPN is open-ended and FTC fixed-term. HON (honorary) and EMR (emeritus) are unpaid title holders who are on the system for IT
          access; HR leaves them out of all staff numbers, including starters and leavers.
  - name: student
    description: Student master record.
    owners: [registry]
    columns:
      - name: forename
        tags: [pii]
      - name: surname
        tags: [pii]
      - name: date_of_birth
        tags: [pii]
      - name: uni_email
        description: University email address. Never null.
        tags: [pii]
  - name: student_address
    columns:
      - name: addr_type
        description: Either 'HOME' or 'TERM'.
      - name: line1
        tags: [pii]
      - name: postcode
        description:
          "Postcode, in capitals with no space: WM1 2AB is held as 'WM12AB'. The district is whatever is left after dropping the last
          three characters."
        tags: [pii]
      - name: seq_no
        description:
          0 is the address in use now, for each student and addr_type. A move pushes the earlier ones down to 1, 2 and so on, so the
          highest number is the oldest.
  - name: student_adviser
    description: Who is personal tutor to whom today, one row per current student. Took over from personal_tutor in September 2025.
  - name: teaching_session
    description: Timetabled classes that were held, with register counts.
    terms: [Attendance rate, Teaching week]
    columns:
      - name: expected
        description: Students on the register.
      - name: attended
        description: Students present.
  - name: v_grant_portfolio
    columns:
      - name: award_value
        description: In thousands of pounds.
  - name: v_mark_sheet
    description: module_result with names added. As there, report rec_mark rather than mark, and take the highest sit_no per student and module.
terms:
  - name: Fresher
    definition: A student in year 1 of an undergraduate programme.
  - name: Pass mark
    definition: 40 out of 100, on every module. Anything lower is a fail.
  - name: Attendance rate
    definition: Total students present as a percentage of total students expected, over the classes in question.
  - name: Gateway module
    definition: "A compulsory level 4 module that is at least half assessed by exam: level = 4, is_compulsory and exam_weight >= 50."
  - name: Teaching week
    definition:
      "Weeks run Monday to Sunday and are numbered straight through from week 1, which starts on the fourth Monday of September: 23
      September 2024 for 2024/25, and 22 September 2025 for 2025/26."
