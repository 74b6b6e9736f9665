// A quick tour: sort, filter, reduce and arithmetic, one step at a time.
// Click a line to see what it did, or change a number.

minutes = [5, 3, 8, 1, 4, 7, 2, 6]
ordered = minutes.sort()

quick = ordered.filter(function (m) { return m < 5 })
seconds = quick * 60
total = seconds.reduce(function (sum, s) { return sum + s })

teas = [
  {name: "Oolong", heat: 85},
  {name: "Sencha", heat: 70},
  {name: "Assam", heat: 100},
  {name: "Gyokuro", heat: 55}
]
byHeat = teas.sort(function (a, b) { return a.heat - b.heat })

console.log(`Quick brews take ${total} seconds in all.`)
console.log(`The coolest is ${byHeat.first().name}.`)
