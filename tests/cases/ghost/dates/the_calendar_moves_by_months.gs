import * from "ghost:date"
d = of(2024, 1, 31, 9)
console.log(addMonths(d, 1), subMonths(d, 14)) // expect: 2024-02-29T09:00:00Z 2022-11-30T09:00:00Z
console.log(addYears(of(2024, 2, 29), 1), subWeeks(d, 5)) // expect: 2025-02-28T00:00:00Z 2023-12-27T09:00:00Z
console.log(startOfWeek(d), endOfWeek(d)) // expect: 2024-01-28T00:00:00Z 2024-02-03T23:59:59Z
console.log(startOfYear(d), endOfYear(d), endOfMonth(addDays(d, 1))) // expect: 2024-01-01T00:00:00Z 2024-12-31T23:59:59Z 2024-02-29T23:59:59Z
console.log(differenceInHours(endOfDay(d), d), differenceInSeconds(addDays(startOfDay(d), 1), endOfDay(d))) // expect: 14 0
console.log(differenceInDays(d, addHours(d, 47)), differenceInMinutes(d, subSeconds(d, 61))) // expect: -1 1
addYears(d, 1e18) // expect error: value error
