import * from "ghost:date"
d = parseISO("2024-03-09T14:05:07.25-05:30")
console.log(d, zoneOffset(d), timeZone(d) == "", timeZone(of(1, 1, 1))) // expect: 2024-03-09T14:05:07-05:30 -19800 true UTC
console.log(year(d), month(d), day(d), hour(d), minute(d), second(d), weekday(d)) // expect: 2024 3 9 14 5 7 6
console.log(format(d, "y yy M MM MMM MMMM E EEEE d dd H h hh m mmm s a --é")) // expect: 2024 24 3 03 Mar March Sat Saturday 9 09 14 2 02 5 05 7 PM --é
console.log(format(of(33, 1, 1), "yyy yyyy h a"), parseISO("2024-02-29")) // expect: 33 0033 12 AM 2024-02-29T00:00:00Z
console.log(toUnixNano(parseISO("1970-01-01T00:00:01.0000000029Z")), toUnixNano(fromUnix(1e10))) // expect: 1000000002 10000000000000000000
console.log(isWeekend(d), isLeapYear(d), isLeapYear(of(1900, 1, 1)), isSameDay(d, of(2024, 3, 9))) // expect: true true false true
console.log(today() <= now(), hour(today()), d == inTimeZone(d, "UTC")) // expect: true 0 true
