// Deals hands of cards, and names each by the first rule that it meets.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

function makeDeck() {
  const cards = [];
  for (const suit of ["clubs", "diamonds", "hearts", "spades"]) {
    for (let rank = 2; rank <= 14; rank++) cards.push({ suit, rank });
  }
  return cards;
}

function deal(cards) {
  for (let i = 0; i < 5; i++) {
    const j = i + random(52 - i);
    const held = cards[i];
    cards[i] = cards[j];
    cards[j] = held;
  }
  return cards.slice(0, 5);
}

function groupsOf(hand) {
  const counts = new Map();
  for (const card of hand) counts.set(card.rank, (counts.get(card.rank) ?? 0) + 1);
  return [...counts.values()].toSorted((a, b) => b - a).join("");
}

function pattern(name, wanted) {
  return { name, test: (_hand, groups) => groups === wanted };
}
const rules = [
  { name: "flush", test: (hand, _groups) => hand.every((card) => card.suit === hand[0].suit) },
  pattern("full house", "32"),
  pattern("three", "311"),
  pattern("two pairs", "221"),
  pattern("pair", "2111"),
];

function classify(hand) {
  const groups = groupsOf(hand);
  for (const rule of rules) {
    const test = rule.test;
    if (test(hand, groups)) return rule.name;
  }
  return "other";
}
const deck = makeDeck();
const seen = new Map();
for (let game = 0; game < 100000; game++) {
  const kind = classify(deal(deck));
  seen.set(kind, (seen.get(kind) ?? 0) + 1);
}
console.log(seen.get("pair"), seen.get("two pairs"), seen.get("flush"), seen.get("other"));
