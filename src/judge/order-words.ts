// Whether a question asks for its rows in an order.

const any = (...patterns: readonly string[]): RegExp => new RegExp(patterns.join("|"), "iu");

const NUMBER = "(?:\\d+|n|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty|thirty|fifty|hundred)";
const EXTREME =
  "(?:(?!(?:inter|requ|gu|t|w|r|b|harv|inv|cont)est\\b)\\w+est|best|worst|most|least|high|low|big|small|large|old|new|young|top|bottom|max(?:imum)?|min(?:imum)?)";
/** In "ordered by customers", somebody bought something. In "ordered by customer name", nobody did. */
const BUYER =
  "(?:(?:each|every|any|an?|our|the|all|\\w+) )?(?:customer|client|user|buyer|people|member|account|patient|doctor|guest|shopper)s?\\b(?!'s| (?:name|id|number|count|age)\\b)";

const ENGLISH = any(
  "\\b(?:a|de)scending(?:ly)?\\b|\\b(?:asc|desc)\\b",
  "\\b(?:alphabeti[cz]|alphabetis|chronologic|lexicograph)|\\ba ?(?:-|–|to) ?z\\b|\\bz ?(?:-|–|to) ?a\\b",
  "\\bsort(?:ed|ing)\\b|(?<!\\b(?:what|which|each|every|this|that|any|some|all|the) )\\bsorts?\\b(?! of\\b)",
  "\\barrange\\b|\\barranged (?:by|from|in|according)\\b|\\b(?:organi[sz]ed?|sequenced?|prioriti[sz]ed?) (?:\\w+ )?by\\b",
  // "Order" is mostly something that a customer places.
  "\\bin (?:(?!an?\\b|each\\b|every\\b|one\\b|any\\b|no\\b|which\\b|that\\b|this\\b|the\\b)[\\w-]+ ){0,2}order\\b(?! (?:to|for|#|no\\.|number|id|items?|lines?|value|\\d))",
  "\\bin the (?:[\\w-]+ )?order (?:of|in which|that|they|by)\\b|\\bin (?:what|which) order\\b|\\bby (?:the )?order of\\b",
  `(?<!\\b(?:was|were|been|ever|never|not) )\\bordered (?:(?:first )?by (?!${BUYER})|according|from ${EXTREME}|so that)`,
  "(?:^|[,.;:?(] ?|\\b(?:and|then|please) )order(?:ed|ing)? (?:by|on|them|it|these|those|the|your|all|results?|rows)\\b",
  "(?:^|[,.;:?] ?)order (?!count|total|value|volume|amount|number|status|date|size)\\w+ (?:\\w+ )?by\\b",
  "(?<!\\b(?:each|every|an|per|the|average|first|last|largest|latest) )\\border by\\b",
  // So is "rank" something that a person holds.
  "\\brank(?:ed|ing)? (?:them|by|from|in|on|according|based|the|all|each|our|these|those)\\b|\\b(?:ranked|ranking of|leaderboard|league table)\\b",
  "(?:^|[,.;:?] ?|\\b(?:and|then|please|you) )rank\\b|\\bhow do(?:es)? .{1,60} rank\\b",
  `\\b(?:top|bottom)[ -]${NUMBER}\\b(?! ?(?:%|percent))`,
  `(?<!\\bratio of (?:the )?)\\b${EXTREME}\\b(?: [\\w-]+){0,4}[ -](?:to|through)[ -](?:the )?${EXTREME}\\b`,
  `\\b${EXTREME}\\b(?: [\\w-]+){0,4} (?:first|last|(?:at|on)(?: the)? (?:top|bottom))(?= ?(?:$|[,.;:?!)]|and\\b|then\\b))`,
  `\\b(?:start|begin)(?:s|ing|ning)? (?:with|from|at) (?:the )?(?:(?:one|ones|those) with the )?${EXTREME}\\b`,
  "\\b(?:from first to last|from last to first|by (?:in|de)creasing|(?:in|de)creasing(?:ly)? (?:order|by)|in sequence|in reverse)\\b",
);

/** Stems, in German, Dutch, the Nordic, Romance and Slavic languages, Turkish, Indonesian, Chinese, Japanese and Korean. */
const OTHERS = any(
  "sortier|geordnet|\\bordne\\b|reihenfolge|a(?:uf|b)steigend|alphabetisch|chronologisch|rang(?:liste|folge)|zuerst",
  "sorteer|volgorde|oplopend|aflopend|rangschik|alfabetis|sorter[aet]|stigande|fallande|stigende|faldende|synkende|rækkefølge|rekkefølge",
  "\\btri(?:er|ez|ée?s?|e)(?!\\p{L})|\\bclass(?:er|ez|ée?s?|ement)(?!\\p{L})|\\bordre\\b|ordonn|décroissant|\\bpar .{1,40} croissant|alphabétique|chronologique|d[ue] (?:la )?plus .{1,40} (?:au|à la) (?:plus|moins)",
  "\\borden(?:a|e\\b|ad)|\\b(?:en|por) orden\\b|\\b(?:em|por) ordem\\b|\\bordina(?:t[aoi]|re|l[ie]|ndo)?\\b|\\bin ordine\\b|classific(?:a\\b|ad|ue)|clasific",
  "(?:a|de)scendente|cre(?:s?c|ci)ente|alfab[eé]tic|cronol[oó]gic|(?:mayor|maior|menor) (?:a|ao|para o) (?:mayor|maior|menor)|dal più .{1,40} al (?:più|meno)",
  "sortuj|sortowa|kolejnoś|rosnąco|malejąco|alfabetycz|seřa[dď]|vzestupn|sestupn|sırala|\\bartan\\b|azalan|\\b(?:di|ber)?urut",
  "сортир|сорту[йв]|упорядоч|порядк|возрастани|убывани|зростанн|спаданн|алфавит|ранжир",
  "排序|排列|排名|升序|降序|顺序|順|[从從].{1,6}到[高低大小多少新旧舊早晚]|前[\\d二三四五六七八九十]+[名个個位]|並べ|ソート|ランキング|上位|정렬|순으로|순서|차순|순위|상위",
);

/** Shows a question to be in one of the languages above. */
const KNOWN = any(
  "\\b(?:the|of|by|for|and|each|per|what|which|how|who|list|show|with|from|our|all|are|any|there|have|in|to)\\b",
  "\\b(?:wie|welche[rsn]?|der|die|das|und|pro|hoeveel|welke|het|hur|vilka|hvor|hvilke)\\b",
  "\\b(?:combien|quel(?:le)?s?|les|des|par|chaque|los|las|por|cada|quant[oaie]s?|qua(?:l|is|li)|ogni|cu[aá]nt[oa]s)\\b",
  "\\b(?:ile|jakie|kolik|kaç|hangi|berapa|yang|setiap)\\b",
  "\\p{Script=Cyrillic}|\\p{Script=Han}|\\p{Script=Hiragana}|\\p{Script=Hangul}",
);

/** A few bare words, such as "Monthly revenue", are read as English. */
const TERSE = /^\W*(?:\w+\W+){0,4}\w*$/;

/** Undefined where the question is in no language that is known here. */
export function asksForOrder(question: string): boolean | undefined {
  const text = question.normalize("NFC").replace(/\s+/g, " ").replaceAll("’", "'").trim();
  if (ENGLISH.test(text) || OTHERS.test(text)) return true;
  return KNOWN.test(text) || (/^\p{ASCII}*$/u.test(text) && TERSE.test(text)) ? false : undefined;
}
