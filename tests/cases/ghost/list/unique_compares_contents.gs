import "ghost:math"
import "ghost:date"
console.log([3, "3", 0, -0, 3, null, true, null, "3"].unique()) // expect: [3, 3, 0, null, true]
console.log([[1, [2]], [1, [3]], [1, [2]], [], {}].unique()) // expect: [[1, [2]], [1, [3]], [], {}]
console.log([{a: 1, b: [2]}, {b: [2], a: 1}, {a: 2}].unique()) // expect: [{a: 1, b: [2]}, {a: 2}]
odd = [math.nan]
console.log([math.nan, math.nan, odd, odd, [math.nan]].unique()) // expect: [NaN, NaN, [NaN], [NaN]]
noon = date.of(2024, 3, 9, 12)
console.log([noon, date.parseISO("2024-03-09T13:00:00+01:00")].unique().length()) // expect: 1
ring = [1]
ring.push(ring)
console.log([ring, ring].unique().length()) // expect: 1
console.log(((0..2999) % 1000).unique() == (0..999)) // expect: true
