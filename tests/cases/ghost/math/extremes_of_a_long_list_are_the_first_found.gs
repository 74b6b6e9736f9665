import "ghost:math"

// Beaten items are passed over eight at a time, so the winner is tried at every position.
wrong = []
for (at in 0..39) {
  for (winner in [9, math.nan]) {
    xs = (0..39).map(function (i) { return (i >= at and (i - at) % 11 == 0) ? winner : i % 4 })
    if (math.argmax(xs) != at or math.argmin(xs * -1) != at) { wrong.push([at, winner]) }
  }
}
console.log(wrong) // expect: []
