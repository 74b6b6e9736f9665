import * from "ghost:date"
span = duration(1, 2, 3, 4, 5, 6)
console.log(span, duration(0, 0, 0), duration(-1, -2, 0), duration(0, 0, 0, 0, 9)) // expect: P1Y2M3DT4H5M6S PT0S P-1Y-2M PT9M
console.log(span.years(), span.months(), span.days(), span.hours(), span.minutes(), span.seconds()) // expect: 1 2 3 4 5 6
d = of(2023, 1, 15)
later = addDuration(d, span)
console.log(later, subDuration(later, span) == d) // expect: 2024-03-18T04:05:06Z true
console.log(durationBetween(later, d) == span, durationBetween(d, later), durationBetween(d, d)) // expect: true P-1Y-2M-3DT-4H-5M-6S PT0S
console.log(durationBetween(of(2023, 3, 1), of(2023, 1, 31))) // expect: P1M1D
duration(1, -1, 0) // expect error: value error
