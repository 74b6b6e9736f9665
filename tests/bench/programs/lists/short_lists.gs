total = 0
for (i in 0..149999) {
  hand = [i % 13, i % 7, i % 11, i % 5, i % 3].sort()
  high = hand.filter(function (card) { return card > 2 }).map(function (card) { return card * 2 })
  total += hand[2] + high.length() + high.indexOf(8)
}
console.log(total)
