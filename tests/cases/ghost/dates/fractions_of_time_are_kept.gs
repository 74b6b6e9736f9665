import "ghost:date"
import "ghost:json"
start = date.of(2030, 5, 1)
console.log(date.addHours(start, 1.25), date.subMinutes(start, 0.5)) // expect: 2030-05-01T01:15:00Z 2030-04-30T23:59:30Z
console.log(date.addSeconds(date.addSeconds(start, 0.4), 0.6)) // expect: 2030-05-01T00:00:01Z
console.log(json.encode([date.fromUnix(1700000000.123), date.fromUnix(-0.5)])) // expect: ["2023-11-14T22:13:20.123Z","1969-12-31T23:59:59.5Z"]
console.log(json.encode([date.of(2030, 5, 1, 0, 0, 7.000000001)])) // expect: ["2030-05-01T00:00:07.000000001Z"]
console.log(date.duration(0, 0, 0, 1.5), date.duration(0, 0, 0, 0, -0.5).seconds()) // expect: PT1H30M -30
date.addMonths(start, 1.5) // expect error: value error: years, months, weeks and days must be whole
