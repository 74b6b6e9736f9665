// Each change is made at several passes, to a map that is large enough not to be copied at once.
function filled() {
  made = {}
  for (i in 0..504) { made[i] = i }
  for (i in 40..44) { made.remove(i) }
  made.name = -1
  return made
}

function keepsToItsStart(change, passes) {
  m = filled()
  before = m.entries()
  seen = []
  for (key, value in m) {
    seen.push([key, value])
    if (seen.length() <= passes) { change(m, seen.length()) }
  }
  return seen == before
}

changes = [
  function (map, n) { map[n + 100] = "new"; map[n + 100] = "newer"; map.name = n },
  function (map, n) { map.remove(44 + n); for (other in map) {} },
  function (map, n) { map[1000 + n] = n; map.remove(1000 + n) },
  function (map, n) { for (i in 1..8) { map[`key ${n} ${i}`] = n } },
  function (map, n) { for (k, v in map) { map.remove(k); break } }
]
for (passes in [1, 3, 80]) {
  console.log(changes.map(function (change) { return keepsToItsStart(change, passes) }))
}
// expect: [true, true, true, true, true]
// expect: [true, true, true, true, true]
// expect: [true, true, true, true, true]

// Emptied from inside a loop, it shrinks under the loops that start meanwhile.
big = {}
for (i in 1..3000) { big[i] = i }
total = 0
for (value in big) {
  for (first, unused in big) { big.remove(first); break }
  total += value
}
console.log(total, big) // expect: 4501500 {}
