players = []
seed = 1
for (i in 0..19999) {
  seed = (seed * 16807) % 2147483647
  players.push({id: i, score: seed, team: seed % 50})
}
total = 0
for (round in 0..3) {
  ranked = players.sort(function (a, b) { return b.score - a.score })
  grouped = players.sort(function (a, b) { return a.team == b.team ? b.id - a.id : a.team - b.team })
  total += ranked[round * 4000].id + grouped[round * 4000].id
}
console.log(total)
