// Whether a question asks for its rows in an order.

const any = (...patterns: readonly string[]): RegExp => new RegExp(patterns.join("|"), "iu");

const NUMBER = "(?:\\d+|n|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty|thirty|fifty|hundred)";
const EXTREME =
  "(?:(?!(?:inter|requ|gu|t|w|r|b|harv|inv|cont)est\\b)\\w+est|best|worst|most|least|high|low|big|small|large|old|new|young|top|bottom|max(?:imum)?|min(?:imum)?)";
/** In "ordered by customers", somebody bought something. In "ordered by customer name", nobody did. */
const BUYER =
  "(?:(?:each|every|any|an?|our|the|all|\\w+) )?(?:customer|client|user|buyer|people|member|account|patient|doctor|guest|shopper)s?\\b(?!'s| (?:name|id|number|count|age)\\b)";

/** What "were sorted" or "was ordered" is part of the data, and no request. */
const NOT_PAST = "(?<!\\b(?:was|were|been|got|ever|never|not) )";
const KIND_OF_ORDER = "(?:sales|purchase|work|service|customer|repair|production|online|open|back|standing|bulk)";
/** Where an instruction such as "highest first" ends. In "the highest price on the top shelf" it does not. */
const CLAUSE_END =
  "(?= ?(?:$|[^\\p{L}\\p{N} '-])| (?:and|then|but|please|followed|for each|of the (?:list|table|results?|report))\\b)";

const ENGLISH = any(
  "\\b(?:a|de)scending(?:ly)?\\b|\\b(?:asc|desc)\\b",
  "\\b(?:alphabeti[cz]|alphabetis|chronologic|lexicograph)|\\ba ?(?:-|–|to) ?z\\b|\\bz ?(?:-|–|to) ?a\\b",
  // Parcels and mail are sorted too, so the word needs a key or a list beside it.
  `${NOT_PAST}\\bsort(?:ed|ing) (?:first |them |it |the (?:\\w+ ){1,2})?(?:by|on|according|based|so|in terms of|from ${EXTREME})\\b(?! (?:each|every) \\w+\\b(?!')| \\d| \\w+day\\b)`,
  `\\bsorted (?:list|table|output|results?)\\b|(?:[,(] ?|\\b(?:and|them|it|be|results?|list) )sorted${CLAUSE_END}`,
  "(?<!\\b(?:what|which|each|every|this|that|any|some|all|the) )\\bsorts? (?!of\\b)(?:[\\w'-]+ ){0,6}(?:by|them|it|the|these|those|all|our|your|results?|from|on|according)\\b",
  `\\barrange\\b|${NOT_PAST}\\b(?:arranged (?:by|from|in|according)|(?:organi[sz]ed?|sequenced?|prioriti[sz]ed?) (?:\\w+ )?by)\\b`,
  // "Order" is mostly something that a customer places.
  "\\bin (?:(?!an?\\b|each\\b|every\\b|one\\b|any\\b|no\\b|which\\b|that\\b|this\\b|the\\b)[\\w-]+ ){0,2}order\\b(?! (?:to|for|#|no\\.|number|id|items?|lines?|value|\\d))",
  "\\bin the (?:[\\w-]+ )?order (?:of|in which|that|they|by)\\b|\\bin (?:what|which) order\\b|\\bby (?:the )?order of\\b",
  `${NOT_PAST}\\bordered (?:(?:first )?by (?!${BUYER})|according|from ${EXTREME}|so that)`,
  "(?:^|[,.;:?(] ?|\\b(?:and|then|please) )order(?:ed|ing)? (?:by|on|them|it|these|those|the|your|all|results?|rows)\\b",
  "(?:^|[,.;:?] ?)order (?!count|total|value|volume|amount|number|status|date|size)\\w+ (?:\\w+ )?by\\b",
  `(?<!\\b(?:each|every|an?|per|the|average|first|last|largest|latest) (?:${KIND_OF_ORDER} ){0,2})\\border by\\b`,
  // So is "rank" something that a person holds.
  "\\brank(?:ed|ing)? (?:them|by|from|in|on|according|based|the|all|each|our|these|those)\\b|\\b(?:ranked|ranking of|leaderboard|league table)\\b",
  "(?:^|[,.;:?] ?|\\b(?:and|then|please|you) )rank\\b|\\bhow do(?:es)? .{1,60} rank\\b",
  `\\b(?:top|bottom)[ -]${NUMBER}\\b(?! ?(?:%|percent))`,
  `(?<!\\bratio of (?:the )?)\\b${EXTREME}\\b(?: [\\w-]+){0,4}[ -](?:to|through)[ -](?:the )?${EXTREME}\\b`,
  `\\b${EXTREME}\\b(?: [\\w-]+){0,4} (?:first|last|(?:at|on)(?: the)? (?:top|bottom))${CLAUSE_END}`,
  `\\b(?:start|begin)(?:s|ing|ning)? (?:with|from|at) (?:the )?(?:(?:one|ones|those) with the )?${EXTREME}\\b`,
  `[,(] ?(?:from (?:the )?${EXTREME}|(?:in|de)creasing)(?= ?(?:$|[,.;?!)]))|\\bfrom (?:the )?${EXTREME} (?:up|down)(?:wards?)?\\b`,
  "\\b(?:from first to last|from last to first|by (?:in|de)creasing|(?:in|de)creasing(?:ly)? (?:order|by)|in sequence|in reverse)\\b",
);

/** Stems in other languages. A word that is also an order for goods needs the words around it. */
const OTHERS = any(
  // German, Dutch, the Nordic languages and Finnish
  "sortier|\\bgeordnet|\\bordne .{1,60} nach\\b|reihenfolge|a(?:uf|b)steigend|alphabetisch|chronologisch|rang(?:liste|folge)|sten? (?:\\p{L}+ )?zuerst",
  "sorteer|volgorde|(?:op|af)lopend\\b|rangschik|alfabetis|sorter[aet]|(?:stig|fall|fald|synk)[ae]nde (?:ordning|orden)|r(?:æ|e)kkefølge|järjest(?:ä|ett|yksess)|lajit(?:tele|el)",
  // French, Spanish, Portuguese, Italian and Romanian
  "\\b(?:tri|class|ordonn)(?:er|ez|ée?s?)(?!\\p{L})|\\btrie[ -]les\\b|\\bclasse[ -]les\\b|\\bclassement\\b|\\b(?:par |dans l')ordre\\b(?! de (?:fabrication|mission|travail))",
  "décroissant|\\b(?:ordre|façon|manière) croissante?\\b|\\bpar [^,.?]{1,40} croissante?s?(?= ?[,.?]|$)|alphabétique|chronologique|d[ue] (?:la )?plus .{1,40} (?:au|à la) (?:plus|moins)",
  "\\bord[eé]n(?:al[oa]s|[ae]r?)\\b|\\bordenad[oa]s? (?:por|pel[oa]|de|d[oa]|seg[uú]n)\\b|\\b(?:en|em) orde[nm]\\b|\\bpor orde[nm] de (?!compra|venta|venda|trabajo|servi)|\\bcla(?:ss|s)ifi(?:ca|que) (?:l?[oa]s|a)\\b",
  "\\bordina(?:re|l[ie])? (?:.{1,60} )?per\\b|\\bordinat[aoi] (?:per|in base|secondo|dal più)|\\bin ordine\\b|\\bclassifica\\b|\\bsort(?:eaz|ate după)|\\bordon(?:eaz|ate după)|crescător",
  "(?:a|de)scendente(?:mente)?\\b|\\bde(?:cres?c|creci)ente\\b|\\b(?:orde[nm]|forma|modo) cre(?:sc|ci)ente|alfab[eé]tic|cronol[oó]gic|(?:mayor|maior|menor) (?:a|ao|para o) (?:mayor|maior|menor)|dal più .{1,40} al (?:più|meno)",
  // Polish, Czech, Hungarian, Turkish, Indonesian and Vietnamese
  "sortuj|sortowa|kolejnoś|rosnąco|malejąco|alfabetycz|seřa[dďz]|vzestupn|sestupn|sorrend|\\brendez(?:d|ve|ze)\\b|sırala|(?:artan|azalan) sıra|\\b(?:di|ber)?urut|sắp xếp|thứ tự",
  // Russian, Ukrainian, Greek, Arabic, Persian, Hebrew, Hindi and Thai
  "сортир|сорту[йв]|упорядоч|порядк[еу]|возрастани|убывани|за (?:зростанн|спаданн)|алфавит|ранжир|ταξιν[οό]μ|αύξουσα|φθίνουσα|αλφαβητικ",
  "ترتيب|مرتبة حسب|تصاعدي|تنازلي|مرتب کن|به ترتیب|ממוי[ןנ]|מיין|בסדר (?:עולה|יורד)|क्रम (?:में|से)|क्रमबद्ध|เรียง",
  // Chinese, Japanese and Korean
  "排序|排列|排名|升序|降序|顺序|順[にで序]|[昇降]順|[从從由].{1,6}到[高低大小多少新旧舊早晚]|前[\\d二三四五六七八九十]+[名个個位]|並べ|(?<!リ)ソート|ランキング|上位 ?\\d|정렬|순으로|순서|차순|순위|상위 ?\\d",
);

export function asksForOrder(question: string): boolean {
  const text = question.normalize("NFC").replace(/\s+/g, " ").replaceAll("’", "'").trim();
  return ENGLISH.test(text) || OTHERS.test(text);
}
