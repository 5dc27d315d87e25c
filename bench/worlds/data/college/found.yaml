tables:
  - name: applicant
    description: People who have applied to study with us.
    owners: [admissions]
    columns:
      - name: ucas_id
        description: UCAS personal number. Never null.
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
        description: Latest decision.
      - name: tariff_points
        description: Tariff score of entry qualifications. Undergraduate applications only.
      - name: form_data
        description: Other answers from the application form.
  - name: award
    description: Degrees conferred.
    owners: [registry]
    columns:
      - name: student_id
        description: The graduate. No student appears twice.
      - name: classification
        description: Class of the award.
  - name: department
    description: Academic departments.
    columns:
      - name: dept_name
        description: Short name, such as 'History' or 'Law'.
  - name: enrolment
    description: Annual enrolment record.
    owners: [registry]
    terms: [Fresher]
    columns:
      - name: acad_year
        description: "Academic year, by the calendar year in which it starts: 2024 is 2024/25."
      - name: year_of_study
        description: Year of the programme. Ranges from 1 to 3.
      - name: fee_cat
        description: Fee category.
      - name: load_pct
        description: Study load as a percentage of full time.
      - name: withdrawn_on
        description: Date of withdrawal, if the student left during the year.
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
        description: Posting date.
  - name: grant_txn
    description: Finance postings on research projects.
    owners: [research-office]
    columns:
      - name: amount
        description: Amount in pounds.
  - name: library_gate
    description: Entries through the library turnstiles.
    owners: [library]
    columns:
      - name: entered_at
        description: Time of entry.
  - name: library_item
    description: Library stock.
    owners: [library]
    columns:
      - name: format
        description: One of 'Book', 'Journal' or 'DVD'.
      - name: price
        description: Purchase price in pounds.
  - name: library_loan
    owners: [library]
    columns:
      - name: item_id
        description: The item lent. Every value exists in library_item.
      - name: borrower
        description: Who took the item out.
  - name: module
    description: Module catalogue.
    owners: [registry]
    columns:
      - name: level
        description: Level of study. Between 4 and 7.
      - name: credits
        description: Credit value. Ranges from 10 to 40.
      - name: exam_weight
        description: Percentage of the assessment that is by exam.
  - name: module_result
    description: Marks for modules.
    owners: [registry]
    terms: [Pass mark]
    columns:
      - name: acad_year
        description: "Academic year, by the calendar year in which it starts: 2024 is 2024/25."
      - name: mark
        description: Mark out of 100.
  - name: personal_tutor
    description: Students and their personal tutors.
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
        description: Principal investigator.
      - name: award_value
        description: Total value of the award.
  - name: rpt_recruitment_weekly
    description: Weekly figures for the recruitment dashboard.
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
        description: Postcode.
        tags: [pii]
  - name: teaching_session
    description: Timetabled classes that were held, with register counts.
    terms: [Attendance rate]
    columns:
      - name: expected
        description: Students on the register.
      - name: attended
        description: Students present.
terms:
  - name: Fresher
    definition: A student in year 1 of an undergraduate programme.
  - name: Pass mark
    definition: 40 out of 100, on every module. Anything lower is a fail.
  - name: Attendance rate
    definition: Total students present as a percentage of total students expected, over the classes in question.
