-- Ticketing warehouse. Deterministic: no random(), no clock.
BEGIN;
CREATE TEMP TABLE n AS
WITH RECURSIVE s(i,x) AS (SELECT 1,918273645 UNION ALL SELECT i+1,(x*48271)%2147483647 FROM s WHERE i<5000)
SELECT i,(x*x)%1000003 a,(x*x)%1000033 b,(x*x)%1000037 c,(x*x)%1000039 d,(x*x)%1000081 e,(x*x)%1000099 f,(x*x)%1000117 g FROM s;

CREATE TABLE venues(venue_id INTEGER,venue_name TEXT,country_code TEXT,venue_type TEXT,capacity INTEGER,timezone TEXT,latitude REAL,step_free INTEGER,boxoffice_ref TEXT,curfew TEXT);
INSERT INTO venues SELECT i,
 json_extract('["Albion","Riverside","Corn","Union","Victoria","Harbour","Foundry","Grand","Northgate","Empire","Station"]','$['||(i%11)||']')||' '||json_extract('["Hall","Rooms","Exchange","Yard","Pavilion","Works","Palace","Gardens","Stage","Dome"]','$['||(b%10)||']'),
 CASE WHEN a%10<6 THEN 'GB' WHEN a%10=6 THEN 'IE' WHEN a%10=7 THEN 'NL' ELSE 'DE' END,
 CASE WHEN i>204 AND i%2=0 THEN 'festival_site' ELSE json_extract('["club","club","theatre","theatre","arena","stadium"]','$['||(c%6)||']') END,
 CASE WHEN c%6<2 THEN 150+d%80*10 WHEN c%6<4 THEN 600+d%200*10 WHEN c%6=4 THEN 5000+d%150*100 ELSE 25000+d%400*100 END,
 CASE WHEN a%10<6 THEN 'Europe/London' WHEN a%10=6 THEN 'Europe/Dublin' WHEN a%10=7 THEN 'Europe/Amsterdam' ELSE 'Europe/Berlin' END,
 51.3+e%21000/10000.0,CASE WHEN f%9=0 THEN NULL ELSE f%4>0 END,
 CASE WHEN i<=140 THEN printf('BX-%04d',i*7) END,
 CASE WHEN g%3=0 THEN NULL ELSE json_extract('["22:30","23:00","23:30","02:00"]','$['||(g%4)||']') END FROM n WHERE i<=220;

CREATE TABLE promoters(promoter_id INTEGER,legal_name TEXT,vat_number TEXT,tier TEXT,commission_rate REAL,payment_terms_days INTEGER,parent_promoter_id INTEGER,account_manager TEXT,onboarded_on TEXT);
INSERT INTO promoters SELECT i,
 json_extract('["Blue","Iron","Velvet","Paper","Night","Golden","Wild","Little","Neon","Silver","Red","Hollow","High","Lucky","Quiet","Brass"]','$['||(i%16)||']')||' '||json_extract('["Fox","Moon","Anchor","Lantern","Crow","Tide","Door","Kite","Oak","Wire","Arrow","Hare","Bell","Coast","Spark"]','$['||(i%15)||']')||' Live Ltd',
 CASE WHEN a%5>0 THEN printf('GB%09d',210000000+i*104729) END,
 json_extract('["key","managed","managed","self_serve","self_serve"]','$['||(b%5)||']'),
 (4+c%11)/100.0,json_extract('[7,14,30,30,14,30,7,30,45]','$['||(d%9)||']'),
 CASE WHEN i>30 AND e%6=0 THEN 1+f%20 END,
 CASE WHEN b%5<3 THEN json_extract('["pnair","tokeefe","mdevries","jlowe","sadeyemi"]','$['||(g%5)||']') END,
 date('2016-03-01','+'||(i*8)||' days') FROM n WHERE i<=240;

CREATE TABLE events(event_id INTEGER,venue_id INTEGER,promoter_id INTEGER,slug TEXT,genre TEXT,status TEXT,event_date TEXT,original_date TEXT,doors_time TEXT,min_age INTEGER,tour_code TEXT,max_per_order INTEGER);
INSERT INTO events SELECT i,1+a%220,CASE WHEN i>700 AND b%9=0 THEN NULL ELSE 1+b%240 END,
 json_extract('["the-lowlands","mara-quinn","late-laughs","winter-gala","glass-harbour","derby-night","tiny-giants"]','$['||(c%7)||']')||'-'||(1000+i),
 json_extract('["rock","pop","comedy","classical","electronic","sport","family"]','$['||(c%7)||']'),
 CASE WHEN d%25=0 THEN 'cancelled' WHEN d%25=1 THEN 'postponed' WHEN i<=780 THEN 'played' WHEN d%4=0 THEN 'sold_out' ELSE 'on_sale' END,
 date('2023-01-10','+'||i||' days'),CASE WHEN d%25=1 THEN date('2023-01-10',(i-20-e%60)||' days') END,
 printf('%02d:%02d',17+e%4,f%2*30),json_extract('[0,0,14,16,18]','$['||(f%5)||']'),
 CASE WHEN g%3>0 THEN printf('T%03d',i/12+1) END,json_extract('[4,6,6,8,10]','$['||(g%5)||']') FROM n WHERE i<=900;

CREATE TABLE price_levels(event_id INTEGER,level_code TEXT,level_label TEXT,face_value REAL,allocation INTEGER,held_back INTEGER,is_dynamic TEXT,sort_order INTEGER);
INSERT INTO price_levels SELECT (i+2)/3,'P'||((i-1)%3+1),
 json_extract('["Stalls","Circle","Standing","Balcony","Restricted view","Front block","Rear block"]','$['||(a%7)||']'),
 CASE (i-1)%3 WHEN 0 THEN 70+b%160 WHEN 1 THEN 35+b%30 ELSE 12.5+b%20 END,
 CASE WHEN c%20=0 THEN -1 ELSE 20+d%31 END,e%13,CASE WHEN f%8=0 THEN 'Y' ELSE 'N' END,((i-1)%3+1)*10 FROM n WHERE i<=2700;
INSERT INTO price_levels SELECT event_id,level_code,level_label,face_value+5,allocation,held_back,is_dynamic,sort_order FROM price_levels WHERE event_id>840 AND level_code='P1';

CREATE TABLE customers(customer_id INTEGER,email TEXT,first_name TEXT,phone TEXT,birth_year INTEGER,country TEXT,locale TEXT,marketing_opt_in INTEGER,loyalty_tier TEXT,signup_source TEXT,referred_by INTEGER,created_at TEXT);
INSERT INTO customers SELECT i,'fan'||CASE WHEN i>2200 AND i%6=0 THEN i-2000 ELSE i END||'@example.com',
 CASE WHEN a%14>0 THEN json_extract('["Amy","Ben","Chloe","Dev","Eoin","Femke","Greta","Hassan","Isla","Jonas","Kemi"]','$['||(a%11)||']') END,
 CASE WHEN b%4=0 THEN NULL WHEN i>2000 AND b%3=0 THEN printf('07700 900%03d',b%1000) ELSE printf('+447700900%03d',b%1000) END,
 CASE WHEN c%12=0 THEN 1900 ELSE 1945+c%61 END,
 json_extract('["GB","GB","GB","GB","GB","GB","IE","NL","DE","FR","US","ES","GB","GB","GB","GB"]','$['||(d%16)||']'),
 CASE d%16 WHEN 6 THEN 'en-IE' WHEN 7 THEN 'nl-NL' WHEN 8 THEN 'de-DE' ELSE 'en-GB' END,e%2,
 json_extract('["fan","fan","fan","regular","superfan"]','$['||(f%5)||']'),
 json_extract('["checkout","checkout","newsletter","presale","waitlist","competition"]','$['||(g%6)||']'),
 CASE WHEN i>100 AND e%11=0 THEN 1+f%100 END,datetime('2019-01-01','+'||(i*45000+g%40000)||' seconds') FROM n WHERE i<=2500;

CREATE TABLE promo_codes(promo_code TEXT,campaign TEXT,discount_type TEXT,discount_value REAL,max_redemptions INTEGER,valid_from TEXT,valid_to TEXT,single_use INTEGER,approved_by TEXT);
INSERT INTO promo_codes SELECT printf('%s%04d',json_extract('["LIVE","FANS","GIGS"]','$['||(i%3)||']'),i),
 json_extract('["student","winback","black_friday","partner","staff"]','$['||(a%5)||']'),CASE WHEN b%3=0 THEN 'fixed' ELSE 'pct' END,
 CASE WHEN b%3=0 THEN 2+c%9 ELSE 5+c%6*5 END,CASE WHEN d%4>0 THEN 50+d%20*50 END,date('2022-06-01','+'||(e%120)||' days'),
 CASE WHEN f%5=0 THEN '9999-12-31' ELSE date('2025-07-01','+'||(f%180)||' days') END,g%2,
 CASE WHEN b%3>0 AND c%6>=4 THEN json_extract('["hmorris","kbakker"]','$['||(a%2)||']') END FROM n WHERE i<=300;

CREATE TABLE orders(order_id INTEGER,order_ref TEXT,customer_id INTEGER,event_id INTEGER,channel TEXT,order_status TEXT,currency TEXT,ticket_count INTEGER,subtotal REAL,service_fee REAL,discount_amount REAL,order_total REAL,promo_code TEXT,delivery_method TEXT,ordered_at TEXT);
INSERT INTO orders SELECT i,CASE WHEN i>2600 THEN printf('SD-%08d',i*137) ELSE printf('SD-%06d',i*137) END,
 CASE WHEN a%10=0 THEN -1 ELSE 1+b%2500 END,(i*3+9)/10,
 CASE WHEN a%10=0 THEN 'box_office' WHEN a%10=1 THEN 'phone' WHEN a%10=2 AND i>2000 THEN 'partner_api' WHEN a%10<7 THEN 'web' ELSE 'app' END,
 CASE WHEN c%10=0 THEN 'refunded' WHEN c%30=1 THEN 'void' ELSE 'paid' END,
 NULL,CASE WHEN d%20<12 THEN 1 WHEN d%20<18 THEN 2 ELSE d%20-15 END,0,0,0,0,
 CASE WHEN e%8=0 THEN (SELECT promo_code FROM promo_codes WHERE rowid=1+f%300) END,
 CASE WHEN a%10=0 THEN 'collect' ELSE json_extract('["mobile","mobile","mobile","pdf","post"]','$['||(f%5)||']') END,
 datetime('2023-01-10',((i*3+9)/10-3-g%90)||' days','+'||(g%86400)||' seconds') FROM n WHERE i<=3000;
UPDATE orders SET currency=(SELECT CASE country_code WHEN 'GB' THEN 'GBP' ELSE 'EUR' END FROM events JOIN venues USING(venue_id) WHERE event_id=orders.event_id);

CREATE TABLE tickets(ticket_id INTEGER,order_id INTEGER,line_no INTEGER,barcode TEXT,level_code TEXT,ticket_type TEXT,price_paid REAL,seating TEXT,seat_row TEXT,seat_number INTEGER,holder_name TEXT,transfer_count INTEGER);
INSERT INTO tickets SELECT row_number() OVER (ORDER BY order_id,k.i),order_id,k.i,printf('50%07d%03d%d',order_id*311,r.a%1000,k.i),'P'||(1+r.a%3),
 CASE WHEN r.b%30=0 AND k.i>1 THEN 'CMP' WHEN k.i>1 AND r.b%5=1 THEN 'CHD' WHEN r.b%7=2 THEN 'CON' WHEN order_id>2100 AND r.b%7=3 THEN 'VIP' ELSE 'ADL' END,
 (SELECT min(face_value) FROM price_levels p WHERE p.event_id=o.event_id AND p.level_code='P'||(1+r.a%3)),
 CASE WHEN r.c%5<2 THEN 'GA' ELSE 'RS' END,CASE WHEN r.c%5>=2 THEN substr('ABCDEFGHJKLMNPQRSTUVWXYZ',1+r.d%24,1) END,CASE WHEN r.c%5>=2 THEN r.e%44+k.i END,
 CASE WHEN r.f%6=0 THEN char(65+r.d%20)||'. '||json_extract('["Walsh","Patel","Smit","Becker","Jones"]','$['||(r.g%5)||']') END,
 CASE WHEN r.g%9=0 THEN 1+r.f%3 ELSE 0 END FROM orders o JOIN n r ON r.i=5001-order_id JOIN (SELECT i FROM n WHERE i<=4) k ON k.i<=ticket_count;
UPDATE tickets SET price_paid=0 WHERE ticket_type='CMP';
UPDATE orders SET subtotal=(SELECT sum(price_paid) FROM tickets t WHERE t.order_id=orders.order_id);
UPDATE orders SET service_fee=CASE channel WHEN 'box_office' THEN 0 ELSE round(subtotal*.1,2) END,
 discount_amount=coalesce((SELECT CASE discount_type WHEN 'fixed' THEN discount_value ELSE round(subtotal*discount_value/100,2) END FROM promo_codes p WHERE p.promo_code=orders.promo_code),0);
UPDATE orders SET order_total=round(subtotal+service_fee-discount_amount,2);

CREATE TABLE payments(payment_id TEXT,order_id INTEGER,attempt_no INTEGER,psp TEXT,method TEXT,result TEXT,amount_minor INTEGER,card_last4 TEXT,decline_code TEXT,risk_score INTEGER,sca_required INTEGER);
INSERT INTO payments SELECT printf('pay_%08x',(order_id*2+k)*2654435761%4294967296),order_id,k,
 CASE WHEN order_id>1500 THEN 'adyen' ELSE 'stripe' END,json_extract('["card","card","card","paypal","apple_pay","klarna"]','$['||(a%6)||']'),
 CASE WHEN order_status='void' OR (b%8=0 AND k=1) THEN 'declined' ELSE 'captured' END,round(order_total*100),
 CASE WHEN a%6<3 THEN printf('%04d',c%10000) END,
 CASE WHEN order_status='void' OR (b%8=0 AND k=1) THEN json_extract('["05","51","54","59","91"]','$['||(d%5)||']') END,
 CASE WHEN order_id>2400 THEN e%1000 ELSE e%101 END,f%3=0
 FROM orders JOIN n ON i=order_id+1000 JOIN (SELECT 1 k UNION ALL SELECT 2) ON k=1 OR b%8=0 ORDER BY order_id,k;

CREATE TABLE refunds(refund_id INTEGER,order_id INTEGER,reason_code INTEGER,refund_amount REAL,refund_to TEXT,requested_on TEXT,processed_on TEXT,agent_note TEXT);
INSERT INTO refunds SELECT row_number() OVER (ORDER BY order_id),order_id,CASE WHEN order_id>2000 AND a%4=0 THEN 5 ELSE 1+b%4 END,round(subtotal-discount_amount,2),
 CASE WHEN c%5=0 THEN 'voucher' ELSE 'original' END,date(ordered_at,'+2 days'),CASE WHEN d%12>0 THEN date(ordered_at,'+'||(2+e%18)||' days') END,
 CASE WHEN f%3=0 THEN json_extract('["called twice","see case","ok per team lead","cust. emailed"]','$['||(g%4)||']') END FROM orders JOIN n ON i=order_id+500 WHERE order_status='refunded';

CREATE TABLE gate_scans(scan_id INTEGER,ticket_id INTEGER,scanned_at TEXT,gate TEXT,device_id TEXT,scan_result TEXT,was_offline INTEGER,battery_pct INTEGER,latency_ms INTEGER);
INSERT INTO gate_scans SELECT row_number() OVER (ORDER BY ticket_id,k),CASE WHEN ticket_id>3300 AND a%14=0 THEN ticket_id+900000 ELSE ticket_id END,
 strftime('%Y-%m-%dT%H:%M:%SZ',event_date||' '||doors_time,'+'||(b%5400+k*90)||' seconds'),
 json_extract('["North","South","East","West","Main","Box Office","Stage Door"]','$['||(c%7)||']'),
 CASE WHEN ticket_id>2800 AND d%8=0 THEN NULL ELSE printf('HH-%03d',1+d%90) END,
 CASE WHEN k=2 THEN 'DUPLICATE' WHEN e%40=0 THEN 'WRONG_GATE' ELSE 'OK' END,f%10=0,5+g%96,CASE WHEN f%10>0 THEN 30+g%900 END
 FROM tickets JOIN orders USING(order_id) JOIN events USING(event_id) JOIN n ON i=ticket_id JOIN (SELECT 1 k UNION ALL SELECT 2) ON k=1 OR (e%15=1) WHERE order_status='paid' AND status='played' AND g%11>0;

CREATE TABLE resale_listings(listing_id INTEGER,ticket_id INTEGER,seller_id INTEGER,buyer_id INTEGER,listing_state TEXT,asking_price REAL,markup_pct REAL,listed_on TEXT,view_count INTEGER);
INSERT INTO resale_listings SELECT row_number() OVER (ORDER BY ticket_id,k),ticket_id,customer_id,CASE WHEN k=1 AND a%10<6 THEN 1+(customer_id+b%2000)%2500 END,
 CASE WHEN k=2 OR a%10=6 THEN 'expired' WHEN a%10<6 THEN 'sold' WHEN a%10=7 THEN 'live' ELSE 'withdrawn' END,round(price_paid*(100+c%7*5-20)/100,2),c%7*5-20,
 CASE WHEN order_id>2500 THEN strftime('%d/%m/%Y',ordered_at,'+'||k||' days') ELSE date(ordered_at,'+'||k||' days') END,d%400
 FROM tickets JOIN orders USING(order_id) JOIN n ON i=ticket_id JOIN (SELECT 1 k UNION ALL SELECT 2) ON k=1 OR a%10=9 WHERE e%8=0 AND customer_id>0 AND price_paid>0 AND order_status='paid';

CREATE TABLE support_cases(case_id INTEGER,customer_id INTEGER,order_id INTEGER,contact_channel TEXT,priority TEXT,topic TEXT,case_state TEXT,csat INTEGER,first_reply_mins INTEGER,opened_at TEXT,closed_at TEXT);
INSERT INTO support_cases SELECT 40000+i,CASE WHEN a%16=0 THEN 7000+i WHEN customer_id<0 THEN 1+a%2500 ELSE customer_id END,CASE WHEN b%4>0 THEN order_id END,
 CASE WHEN c%5<2 THEN 'email' WHEN c%5=2 THEN 'phone' WHEN i>550 THEN 'messaging' ELSE 'chat' END,'P'||(1+d%4),
 CASE WHEN i>600 AND e%5=0 THEN NULL ELSE json_extract('["missing tickets","refund","access needs","name change","resale","login"]','$['||(e%6)||']') END,
 CASE WHEN i>720 AND f%3=0 THEN 'open' WHEN i>720 AND f%3=1 THEN 'pending' ELSE 'closed' END,
 CASE WHEN g%3=0 AND NOT(i>720 AND f%3<2) THEN CASE WHEN i>500 THEN 1+g%10 ELSE 1+g%5 END END,1+d%700,datetime(ordered_at,'+1 day'),
 CASE WHEN NOT(i>720 AND f%3<2) THEN datetime(ordered_at,'+'||(40+g%200)||' hours') END FROM n JOIN orders ON order_id=i*15/4 WHERE i<=800;

CREATE TABLE fx_rates(rate_date TEXT,currency TEXT,rate_to_gbp REAL,source TEXT,is_carried_forward INTEGER);
INSERT INTO fx_rates SELECT date('2022-10-01','+'||(i-1)||' days') dt,cur,CASE cur WHEN 'GBP' THEN 1 ELSE base+(SELECT a%400 FROM n m WHERE m.i=n.i+2-CASE (n.i-1)%7 WHEN 0 THEN 1 WHEN 1 THEN 2 ELSE 0 END+7)/10000.0 END,CASE WHEN i>900 THEN 'OXR' ELSE 'ECB' END,(i-1)%7<2
 FROM n,(SELECT 'GBP' cur,1 base UNION ALL SELECT 'EUR',.84 UNION ALL SELECT 'USD',.77) WHERE i<=1004 ORDER BY 1,2;

CREATE TABLE settlements(settlement_id INTEGER,event_id INTEGER,statement_no TEXT,period TEXT,gross_sales REAL,commission REAL,adjustment REAL,net_payable REAL,payout_status TEXT,paid_on TEXT);
INSERT INTO settlements SELECT row_number() OVER (ORDER BY event_id),event_id,printf('ST/%s/%04d',substr(event_date,1,4),CASE WHEN event_id>700 AND event_id%4=0 THEN event_id-1 ELSE event_id END),substr(event_date,1,7),gs,round(gs*commission_rate,2),
 CASE WHEN a%6=0 THEN b%81-50 ELSE 0 END,0,CASE WHEN c%20=0 THEN 'on_hold' WHEN event_id>750 THEN 'scheduled' ELSE 'paid' END,
 CASE WHEN c%20>0 AND event_id<=750 THEN date(event_date,'+'||payment_terms_days||' days') END
 FROM events JOIN promoters USING(promoter_id) JOIN n ON i=event_id JOIN (SELECT event_id,sum(subtotal) gs FROM orders WHERE order_status='paid' GROUP BY 1) USING(event_id) WHERE status='played';
INSERT INTO settlements SELECT 1000+row_number() OVER (ORDER BY event_id),event_id,printf('ST/%s/%04d',substr(period,1,4),2000+event_id),period,40,4,0,0,'scheduled',NULL FROM settlements WHERE event_id>600 AND event_id%5=0;
UPDATE settlements SET gross_sales=-gross_sales,commission=-commission WHERE settlement_id>1000 AND settlement_id%2=0;
UPDATE settlements SET net_payable=round(gross_sales-commission+adjustment,2);
DROP TABLE n;
COMMIT;
