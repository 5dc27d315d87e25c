import { expect, test } from "vitest";
import { asksForOrder } from "../../src/judge/order-words.js";

const lines = (text) => text.trim().split(/\s*\n\s*/);

test.each(
  lines(`Sort the depots by stock.
  Which vans are in use, sorted by age?
  List the plans in order of price.
  Give the invoices in date order.
  List the towns alphabetically.
  Name the couriers, A to Z.
  Show spend per team, descending.
  Show the products ordered by price.
  List the invoices ordered by customer name.
  Count the orders of each shop and order them by that count.
  Order the regions by revenue.
  Rank the shops by turnover.
  How do the regions rank on returns?
  Who are our top five sellers?
  List the flats from cheapest to most expensive.
  List the tickets, most recent first.
  Show each team's score with the lowest at the top.
  List the members, starting with the oldest.
  List the lockers from the largest down.
  In what order did the parcels arrive?
  Give a chronological list of outages.
  Show the regions with the best one at the top
  Put the busiest depot at the top of the list.
  Give a sorted list of towns.
  List the towns, sorted.
  The vans should be sorted on mileage.
  List the vans, sorting them by age.
  Zeige die Filialen nach Umsatz sortiert.
  Liste les clients par ordre alphabétique.
  Muestra las tiendas de mayor a menor venta.
  Elenca i clienti ordinati per nome.
  Покажи магазины по убыванию выручки.
  Ταξινόμησε τα καταστήματα κατά πωλήσεις.
  Järjestä myymälät myynnin mukaan.
  按销售额从高到低列出门店
  売上の多い順に店舗を表示して`),
)("asks for an order: %s", (question) => {
  expect(asksForOrder(question)).toBe(true);
});

test.each(
  lines(`How many orders does each shop have?
  Average order value by region
  Order count by month
  What is the value of each order by shop?
  Which products were ordered by more than one buyer?
  List the products ordered by customers in Wales.
  Which items are in order 1042?
  How many lines are in each order?
  What must we sell in order to break even?
  When did each customer place their first order?
  What sort of plans do we sell?
  How many officers hold each rank?
  Give each driver's first name and last name.
  What was revenue in each year from 2019 to 2023?
  Which are the three largest depots?
  Who is in the top 10% by spend?
  Which meetings were arranged last week?
  How many ordinary croissants did each shop sell?
  Monthly revenue
  How many parcels were sorted in each region?
  How many parcels were sorted by hand?
  Count the parcels sorted by each depot.
  Count the parcels sorted on Monday.
  What does each sorting office cost?
  Which trips were organised by schools?
  Total for each sales order by region
  What is the highest price on the top shelf?
  Which parcels came from the largest depot?
  Wie viele Bestellungen hat jede Filiale?
  Combien de commandes par magasin ?
  ¿Cuántas órdenes tiene cada tienda?
  Quanti ordini ha ogni negozio?
  Quali prodotti sono stati ordinati a marzo?
  Welche Kunden sind jeder Filiale zugeordnet?
  Donne les coordonnées de chaque magasin.
  ¿Cuál es el promedio de artículos por orden?
  Hvor mange ordre har hver butik i sort?
  Welke aflopende contracten zijn er?
  Πόσες παραγγελίες έχει κάθε κατάστημα;
  Näytä kunkin myymälän myynti viime vuonna.
  Duka lipi lina wateja wangapi mwaka huu?
  كم عدد الطلبات لكل متجر؟
  リゾートごとの予約数は？
  每个门店有多少订单？`),
)("asks for none: %s", (question) => {
  expect(asksForOrder(question)).toBe(false);
});
