-- Larkfield Veterinary Group warehouse. Deterministic; extract as of 2025-06-30.
CREATE TEMP TABLE r AS
WITH RECURSIVE s(i,a,b,c,d,e) AS (
 SELECT 1,91827364,564738291,1029384756,675849302,1357924680
 UNION ALL SELECT i+1,a*48271%2147483647,b*16807%2147483647,c*69621%2147483647,d*39373%2147483647,e*40692%2147483647 FROM s WHERE i<5000)
SELECT * FROM s;
CREATE INDEX temp.r_i ON r(i);

CREATE TABLE clinics(clinic_id INTEGER, clinic_code TEXT, clinic_name TEXT, region TEXT, state TEXT, clinic_type TEXT, opened_on TEXT, closed_on TEXT, exam_rooms INTEGER, is_24h INTEGER);
INSERT INTO clinics SELECT i, printf('LV-%04d',i),
 json_extract('["Oak Hill","Riverside","Maple Grove","Lakeview","Fairview","Cedar Park","Westgate"]','$['||(a%7)||']')||CASE b%3 WHEN 0 THEN ' Animal Hospital' WHEN 1 THEN ' Pet Clinic' ELSE ' Veterinary Center' END,
 json_extract('["Northeast","Northeast","Southeast","Southeast","Midwest","Midwest","West","West","Mountain"]','$['||(c%9)||']'),
 json_extract('["NY","MA","FL","GA","OH","IL","CA","OR","CO"]','$['||(c%9)||']'),
 CASE WHEN i%10=0 THEN 'ER' WHEN i%17=0 THEN 'SPEC' WHEN i%23=0 THEN 'MOB' ELSE 'GP' END,
 date('2004-03-01','+'||(d%6200)||' days'), CASE WHEN i>190 THEN date('2022-01-10','+'||(e%300)||' days') END,
 CASE WHEN i%23=0 THEN 0 ELSE 2+e%11 END, i%20=0 FROM r WHERE i<=200;

CREATE TABLE staff(staff_id INTEGER, home_clinic_id INTEGER, work_email TEXT, role TEXT, license_no TEXT, fte REAL, manager_id INTEGER, hired_on TEXT, pay_band TEXT);
INSERT INTO staff SELECT i, 1+a%190, json_extract('["jlee","mpatel","agarcia","tnguyen","ksmith","rcohen"]','$['||(b%6)||']')||i||CASE WHEN i>820 THEN '@pawsfirst.example' ELSE '@larkfield.example' END,
 CASE WHEN i<=300 THEN 'DVM' WHEN i%9=0 THEN 'PM' WHEN i%3=0 THEN 'CSR' WHEN i%3=1 THEN 'RVT' ELSE 'ASST' END,
 CASE WHEN i<=300 OR i%3=1 THEN printf('%s%05d',CASE WHEN i<=300 THEN 'V' ELSE 'T' END,10000+i*37) END,
 CASE c%8 WHEN 0 THEN 0.2 WHEN 1 THEN 0.5 WHEN 2 THEN 0.8 ELSE 1.0 END, CASE WHEN i>12 THEN 1+d%12 END,
 date('2010-01-04','+'||(e%4300)||' days'), 'B'||(CASE WHEN i<=300 THEN 4+b%2 ELSE 1+b%3 END) FROM r WHERE i<=900;

CREATE TABLE clients(client_id INTEGER, full_name TEXT, email TEXT, phone TEXT, postal_code TEXT, contact_pref TEXT, referral_source TEXT, marketing_opt_in TEXT, legacy_id TEXT, account_balance REAL, created_at TEXT);
INSERT INTO clients SELECT i,
 json_extract('["Ana","Ben","Chloe","Dev","Elena","Femi","Grace","Hugo","Iris"]','$['||(a%9)||']')||' '||json_extract('["Brown","Kim","Lopez","Okafor","Rossi","Shah","Weber"]','$['||(b%7)||']'),
 CASE WHEN i%11<>0 THEN 'owner'||(CASE WHEN i%40=0 THEN i-1 ELSE i END)||'@mail.example' END,
 CASE WHEN i>2100 THEN printf('(%d) 555-%04d',201+c%700,100+d%100) ELSE printf('+1%d555%04d',201+c%700,100+d%100) END,
 printf('%05d',1001+e%97000)||CASE WHEN i%7=0 THEN printf('-%04d',a%10000) ELSE '' END,
 CASE WHEN i%11=0 THEN 'phone' WHEN c%3=0 THEN 'sms' WHEN c%10=1 THEN 'mail' ELSE 'email' END,
 json_extract('["google","friend","shelter","walk_in","facebook","breeder","yelp","other"]','$['||(d%8)||']'),
 CASE WHEN i%13=0 THEN NULL WHEN e%3=0 THEN 'N' ELSE 'Y' END, CASE WHEN i<=1000 THEN 'AV'||(1000+a%700) END,
 CASE WHEN i%5=0 THEN (b%90000-15000)/100.0 ELSE 0 END, datetime('2018-01-01','+'||(i*64000+a%5000)||' seconds') FROM r WHERE i<=2400;

CREATE TABLE patients(patient_id INTEGER, client_id INTEGER, pet_name TEXT, species TEXT, breed TEXT, sex TEXT, birth_date TEXT, microchip_no TEXT, is_deceased INTEGER, deceased_on TEXT, insurer TEXT);
INSERT INTO patients SELECT i,1+a%2400,json_extract('["Bella","Max","Luna","Milo","Daisy","Pepper","Olive","Ziggy","Mochi"]','$['||(b%9)||']'),
 CASE WHEN c%20<10 THEN 'canine' WHEN c%20<17 THEN 'feline' WHEN c%20=17 THEN 'rabbit' WHEN c%20=18 THEN 'avian' ELSE 'reptile' END,
 CASE WHEN c%20<10 THEN json_extract('["Labrador Retriever","Beagle","Poodle","Boxer","Mixed"]','$['||(d%5)||']') WHEN c%20<17 THEN json_extract('["DSH","DLH","Siamese","Maine Coon"]','$['||(d%4)||']') END,
 json_extract('["M","F","MN","FS","MN","FS","U"]','$['||(e%7)||']'), CASE WHEN i%29=0 THEN '1900-01-01' ELSE date('2008-01-01','+'||(d%5300)||' days') END,
 CASE WHEN i%4<>0 THEN printf('985%012d',112000000000+i*7919) END, i>3050, CASE WHEN i>3050 THEN date('2023-01-01','+'||(a%880)||' days') END,
 CASE b%17 WHEN 0 THEN 'Trupanion' WHEN 1 THEN 'Nationwide' WHEN 2 THEN 'Embrace' WHEN 3 THEN 'Fetch' WHEN 4 THEN 'Lemonade' END FROM r WHERE i<=3200;

CREATE TABLE appointments(appointment_id INTEGER, patient_id INTEGER, clinic_id INTEGER, starts_at TEXT, slot_minutes INTEGER, status TEXT, channel TEXT, cancel_reason TEXT, requested_vet_id INTEGER, deposit_required INTEGER, reminders_sent INTEGER);
INSERT INTO appointments SELECT i,1+b%3050,1+c%190,datetime('2023-01-02 08:00:00','+'||((i-1)*900/5000)||' days','+'||(d%36*15)||' minutes'),
 json_extract('[15,20,30,30,45,60]','$['||(e%6)||']'),
 CASE WHEN i%10=0 THEN 'cancelled' WHEN i%20=5 THEN 'no_show' WHEN i%20=15 THEN 'rescheduled' ELSE 'attended' END,
 CASE WHEN i>3500 AND a%4=0 THEN 'app' WHEN a%3=0 THEN 'web' WHEN a%7=1 THEN 'front_desk' ELSE 'phone' END,
 CASE WHEN i%10=0 THEN json_extract('["owner_conflict","pet_better","cost","weather","vet_out"]','$['||(a%5)||']') END,
 CASE WHEN d%5<2 THEN 1+a%300 ELSE -1 END, e%11=0, a%5 FROM r WHERE i<=5000;

CREATE TABLE visits(visit_id INTEGER, appointment_id INTEGER, patient_id INTEGER, clinic_id INTEGER, vet_id INTEGER, checked_in_at TEXT, checked_out_at TEXT, status TEXT, triage_level INTEGER, weight_kg REAL, temp_c REAL, body_condition INTEGER, pain_score INTEGER);
INSERT INTO visits SELECT i,CASE WHEN i%8<>0 THEN appointment_id END,ap.patient_id,clinic_id,CASE WHEN i>3000 AND a%14=0 THEN NULL ELSE 1+a%300 END,starts_at,
 CASE WHEN i<4980 THEN datetime(starts_at,'+'||(12+d%110)||' minutes') END,
 CASE WHEN i>=4980 THEN 'OPEN' WHEN e%37=0 THEN 'LWBS' WHEN e%31=0 THEN 'XFER' ELSE 'DONE' END, CASE WHEN i%8=0 THEN 1+a%5 END,
 CASE WHEN i%19=0 THEN NULL WHEN species='canine' THEN (30+d%640)/10.0 WHEN species='feline' THEN (25+d%50)/10.0 ELSE (5+d%250)/100.0 END,
 CASE WHEN species IN ('canine','feline','rabbit') THEN CASE WHEN e%9=0 THEN (365+a%48)/10.0 ELSE (380+a%13)/10.0 END END,
 CASE WHEN i<1500 THEN 1+d%5 ELSE 1+d%9 END, CASE WHEN i%6=0 THEN 99 ELSE e%5 END
FROM r JOIN appointments ap ON appointment_id=i JOIN patients p ON p.patient_id=ap.patient_id WHERE ap.status='attended';
CREATE TEMP TABLE v AS SELECT row_number() OVER (ORDER BY visit_id) n,* FROM visits WHERE status='DONE';

CREATE TABLE products(product_id INTEGER, sku TEXT, product_name TEXT, category TEXT, dea_schedule TEXT, unit_cost REAL, list_price REAL, uom TEXT, rx_required INTEGER);
INSERT INTO products SELECT i,CASE WHEN i>350 THEN printf('PF%06d',40000+i) ELSE printf('%s-%05d',CASE WHEN i<=150 THEN 'DRG' WHEN i<=190 THEN 'VAC' WHEN i<=270 THEN 'FOD' ELSE 'SVC' END,i*13) END,
 CASE WHEN i<=150 THEN CASE WHEN i<=8 THEN 'Methadone' WHEN i<=16 THEN 'Buprenorphine' WHEN i<=24 THEN 'Phenobarbital' WHEN i%2 THEN 'Carprofen' ELSE 'Amoxicillin' END||' '||(5+a%20*5)||'mg' WHEN i<=190 THEN 'Vaccine dose '||i WHEN i<=270 THEN 'Diet formula '||i WHEN i<=350 THEN 'Procedure '||i ELSE 'Care item '||i END,
 CASE WHEN i<=150 THEN 'drug' WHEN i<=190 THEN 'vaccine' WHEN i<=270 THEN 'food' WHEN i<=350 THEN 'service' ELSE 'supply' END,
 CASE WHEN i<=8 THEN 'II' WHEN i<=16 THEN 'III' WHEN i<=24 THEN 'IV' END, CASE WHEN i BETWEEN 271 AND 350 THEN 0 ELSE (100+b%6000)/100.0 END, round((100+b%6000)/100.0*(1.4+c%12/10.0),2),
 CASE WHEN i<=150 THEN json_extract('["tab","ml","cap","vial"]','$['||(d%4)||']') WHEN i<=190 THEN 'dose' WHEN i<=270 THEN 'bag' ELSE 'each' END, i<=150 FROM r WHERE i<=400;

CREATE TABLE prescriptions(rx_id INTEGER, visit_id INTEGER, product_id INTEGER, prescriber_id INTEGER, route TEXT, frequency TEXT, days_supply INTEGER, refills INTEGER, filled_by TEXT);
INSERT INTO prescriptions SELECT i,visit_id,1+b%150,CASE WHEN i>2000 AND c%6=0 THEN 9000+c%25 ELSE 1+c%300 END,
 json_extract('["PO","PO","PO","SC","IM","IV","TOP"]','$['||(d%7)||']'),json_extract('["SID","BID","TID","PRN","EOD","q72h"]','$['||(e%6)||']'),
 json_extract('[3,5,7,10,14,14,30,30,60,90,180]','$['||(c%11)||']'),CASE WHEN 1+b%150<=8 THEN 0 ELSE d%6 END,CASE WHEN e%7=0 THEN 'external' WHEN e%7=1 THEN 'home_delivery' ELSE 'in_house' END
FROM r JOIN v ON n=1+a%3600 WHERE i<=2500;

CREATE TABLE vaccinations(vaccination_id INTEGER, patient_id INTEGER, vaccine_code TEXT, given_on TEXT, next_due_on TEXT, lot_no TEXT, rabies_tag TEXT, reaction TEXT);
INSERT INTO vaccinations SELECT i,patient_id,CASE WHEN i%3=0 THEN 'RAB' WHEN species='canine' THEN json_extract('["DHPP","BORD","LEPTO","LYME"]','$['||(a%4)||']') WHEN a%2 THEN 'FVRCP' ELSE 'FELV' END,
 date(checked_in_at),date(checked_in_at,CASE WHEN i%6=0 THEN '+3 years' WHEN i%7=1 THEN '+21 days' ELSE '+1 year' END),CASE WHEN i>1500 AND b%8=0 THEN NULL ELSE printf('L%05d',20000+b%240) END,
 CASE WHEN i%3=0 THEN printf('%s-%06d',strftime('%Y',checked_in_at),i*11) END, CASE WHEN c%97=0 THEN 'severe' WHEN c%19=0 THEN 'mild' ELSE 'none' END
FROM r JOIN v ON n=i JOIN patients USING(patient_id) WHERE i<=2800 AND species IN ('canine','feline');

CREATE TABLE lab_results(accession_no TEXT, analyte TEXT, visit_id INTEGER, result_value REAL, unit TEXT, flag TEXT, lab TEXT, resulted_on TEXT, turnaround_hrs REAL);
WITH k(k,an,u,hi) AS (VALUES(0,'ALT','U/L',160),(1,'BUN','mg/dL',40),(2,'CREA','mg/dL',3),(3,'GLU','mg/dL',190),(4,'HCT','%',60),(5,'WBC','K/uL',22))
INSERT INTO lab_results SELECT printf('A%07d',3100000+i),an,visit_id,CASE WHEN (a+k)%43<>0 THEN round(hi*(20+(b/(k+1))%81)/100.0,1) END,u,
 CASE WHEN (a+k)%43=0 THEN 'QNS' WHEN (b/(k+1))%81<9 THEN 'L' WHEN (b/(k+1))%81>77 THEN 'HH' WHEN (b/(k+1))%81>66 THEN 'H' ELSE 'N' END,
 CASE c%4 WHEN 0 THEN 'IDEXX' WHEN 1 THEN 'ANTECH' ELSE 'INHOUSE' END,
 CASE WHEN c%4=1 THEN strftime('%m/%d/%Y',checked_in_at,'+1 day') ELSE date(checked_in_at,CASE WHEN c%4=0 THEN '+1 day' ELSE '+0 days' END) END,
 CASE WHEN c%4>1 THEN (2+d%20)/10.0 WHEN d%15=0 THEN 25+e%8 ELSE 16+e%8 END FROM r JOIN v ON n=i*3 JOIN k ON (k+i)%3<>0 WHERE i<=1100 ORDER BY i,k;

CREATE TABLE invoice_lines(invoice_id INTEGER, line_no INTEGER, product_id INTEGER, quantity INTEGER, unit_price REAL, discount_pct REAL, line_total REAL);
WITH k(k) AS (VALUES(1),(2),(3)), x AS (SELECT i,k,1+(a/k)%400 p,CASE WHEN k=3 AND b%9=0 THEN -1 ELSE 1+(c/k)%4 END q,json_extract('[0,0,0,0,0,10,15,20,50,100]','$['||((d/k)%10)||']') dp FROM r JOIN k ON k<=1+i%3 WHERE i<=2300)
INSERT INTO invoice_lines SELECT i,k,CASE WHEN i<600 AND i%12=0 THEN 700+p%20 ELSE p END,q,list_price,dp,round(q*list_price*(1-dp/100.0),2) FROM x JOIN products ON product_id=p ORDER BY i,k;

CREATE TABLE invoices(invoice_id INTEGER, invoice_no TEXT, visit_id INTEGER, client_id INTEGER, issued_on TEXT, status TEXT, currency TEXT, subtotal REAL, tax_amount REAL, total_amount REAL, terms_days INTEGER);
INSERT INTO invoices SELECT i,printf('INV-%s-%06d',strftime('%Y',checked_in_at),i),CASE WHEN i%15<>0 THEN visit_id END,client_id,date(checked_in_at),
 CASE WHEN i%50=0 THEN 'voided' WHEN i%41=0 THEN 'written_off' WHEN i%9=0 THEN 'open' ELSE 'paid' END,'USD',s,round(s*(a%4)*0.025,2),round(s+round(s*(a%4)*0.025,2),2),CASE WHEN b%10=0 THEN 30 WHEN b%31=1 THEN 60 ELSE 0 END
FROM r JOIN v ON n=i*8/5 JOIN patients USING(patient_id) JOIN (SELECT invoice_id,round(sum(line_total),2) s FROM invoice_lines GROUP BY 1) ON invoice_id=i;

CREATE TABLE payments(payment_id INTEGER, invoice_id INTEGER, method TEXT, amount REAL, card_last4 TEXT, processor_ref TEXT, paid_at TEXT);
WITH k(k) AS (VALUES(1),(2))
INSERT INTO payments SELECT row_number() OVER (ORDER BY i,k),i,CASE WHEN a%10<6 THEN 'card' WHEN a%10=6 THEN 'cash' WHEN a%10=7 THEN 'check' WHEN a%10=8 THEN 'carecredit' ELSE 'scratchpay' END,
 round(total_amount/CASE WHEN i%7=0 THEN 2.0 ELSE 1 END,2),CASE WHEN a%10<6 THEN printf('%04d',b%10000) END,CASE WHEN a%10 NOT IN (6,7) THEN printf('ch_%08x%d',c,k) END,
 strftime('%Y-%m-%dT%H:%M:%SZ',issued_on,'+'||(64800+d%18000+k*60)||' seconds') FROM r JOIN invoices ON invoice_id=i JOIN k ON k=1 OR i%7=0 WHERE status='paid' AND total_amount<>0;

CREATE TABLE wellness_plans(enrollment_id INTEGER, patient_id INTEGER, tier TEXT, monthly_fee REAL, billing_day INTEGER, started_on TEXT, ended_on TEXT, state TEXT);
INSERT INTO wellness_plans SELECT i,CASE WHEN i>800 THEN (i-800)*12 ELSE i*3 END,json_extract('["Essential","Plus","Complete"]','$['||(a%3)||']'),29+a%3*20+CASE WHEN i>800 THEN 5.95 ELSE 0.95 END,1+b%28,
 date(CASE WHEN i>800 THEN '2025-01-05' ELSE '2022-01-05' END,'+'||(c%CASE WHEN i>800 THEN 160 ELSE 600 END)||' days'),CASE WHEN i<=800 AND i%4=0 THEN date('2024-01-01','+'||(d%360)||' days') END,
 CASE WHEN i<=800 AND i%4=0 THEN 'ended' WHEN e%15=0 THEN 'past_due' ELSE 'active' END FROM r WHERE i<=900;

CREATE TABLE inventory_snapshots(snapshot_date TEXT, clinic_id INTEGER, product_id INTEGER, storage TEXT, qty_on_hand INTEGER, reorder_point INTEGER, counted_by INTEGER);
WITH k(k) AS (VALUES(1),(2))
INSERT INTO inventory_snapshots SELECT date('2025-02-01','+'||((i-1)/600)||' months','-1 day'),1+(i-1)/30%20,1+(i-1)%30*8,
 CASE WHEN k=2 THEN 'overflow' WHEN (i-1)%30<3 THEN 'safe' WHEN 1+(i-1)%30*8 BETWEEN 151 AND 190 THEN 'fridge' ELSE 'shelf' END,
 CASE WHEN a%41=0 THEN -(1+b%6) ELSE (b/k)%240 END,c%9*5,CASE WHEN d%3<>0 THEN 301+e%600 END FROM r JOIN k ON k=1 OR (i>1800 AND i%10=7) WHERE i<=3000 ORDER BY i,k;
DROP TABLE temp.v;
DROP TABLE temp.r;

-- Later migrations
ALTER TABLE clinics ADD COLUMN tax_rate REAL;
UPDATE clinics SET tax_rate=CASE WHEN clinic_id>170 THEN clinic_id%4*2.5 ELSE round(clinic_id%4*0.025,3) END;
ALTER TABLE staff ADD COLUMN badge_no TEXT;
UPDATE staff SET badge_no=printf('%06d',410000+CASE WHEN staff_id>840 THEN staff_id-700 ELSE staff_id END);
ALTER TABLE patients ADD COLUMN primary_clinic_id INTEGER;
UPDATE patients SET primary_clinic_id=CASE WHEN patient_id%33=0 THEN 501+patient_id%7 ELSE 1+client_id%190 END;
ALTER TABLE visits ADD COLUMN chief_complaint TEXT;
UPDATE visits SET chief_complaint=CASE WHEN visit_id>2500 AND visit_id%11=0 THEN NULL ELSE json_extract('["annual exam","vomiting x2 days","limping","itchy ears","not eating","recheck","boosters"]','$['||(visit_id%7)||']') END;
ALTER TABLE payments ADD COLUMN entry_mode TEXT;
UPDATE payments SET entry_mode=CASE WHEN payment_id>1200 AND payment_id%3=0 THEN 'T' WHEN payment_id%7=0 THEN 'K' WHEN payment_id%5=0 THEN 'S' ELSE 'C' END WHERE method='card';
