deck = 0..9999
rows = deck.chunk(100)
total = 0
for (round in 1..500) {
  cut = round * 13
  deck = deck.slice(cut).concat(deck.slice(0, cut)).reverse()
  total += deck[round] + rows.flatten()[cut]
}
console.log(total)
