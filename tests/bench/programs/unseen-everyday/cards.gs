// Deals hands of cards, and names each by the first rule that it meets.
seed = 20240611

function random(limit) {
  seed = (seed * 16807) % 2147483647
  return seed % limit
}

function makeDeck() {
  cards = []
  for (suit in ["clubs", "diamonds", "hearts", "spades"]) {
    for (rank = 2; rank <= 14; rank++) { cards.push({suit, rank}) }
  }
  return cards
}

function deal(cards) {
  for (i = 0; i < 5; i++) {
    j = i + random(52 - i)
    held = cards[i]
    cards[i] = cards[j]
    cards[j] = held
  }
  return cards.slice(0, 5)
}

function groupsOf(hand) {
  counts = {}
  for (card in hand) { counts[card.rank] = counts.get(card.rank, 0) + 1 }
  return counts.values().sort(function (a, b) { return b - a }).join("")
}

function pattern(name, wanted) {
  return {name, test: function (_hand, groups) { return groups == wanted }}
}

rules = [
  {
    name: "flush",
    test: function (hand, _groups) {
      return hand.every(function (card) { return card.suit == hand[0].suit })
    }
  },
  pattern("full house", "32"),
  pattern("three", "311"),
  pattern("two pairs", "221"),
  pattern("pair", "2111")
]

function classify(hand) {
  groups = groupsOf(hand)
  for (rule in rules) {
    test = rule.test
    if (test(hand, groups)) { return rule.name }
  }
  return "other"
}

deck = makeDeck()
seen = {}
for (game = 0; game < 100000; game++) {
  kind = classify(deal(deck))
  seen[kind] = seen.get(kind, 0) + 1
}
console.log(seen["pair"], seen["two pairs"], seen["flush"], seen["other"])
