import * from "ghost:date"
zone = "America/New_York"
d = ofInZone(2024, 3, 9, 12, zone)
console.log(addDays(d, 1), addHours(d, 24)) // expect: 2024-03-10T12:00:00-04:00 2024-03-10T13:00:00-04:00
console.log(ofInZone(2024, 3, 10, 2, 30, zone), ofInZone(2024, 11, 3, 1, 30, zone)) // expect: 2024-03-10T03:30:00-04:00 2024-11-03T01:30:00-04:00
console.log(startOfDay(ofInZone(2018, 11, 4, 12, "America/Sao_Paulo"))) // expect: 2018-11-04T01:00:00-02:00
console.log(inTimeZone(d, "Asia/Tokyo"), durationBetween(addDays(d, 1), d)) // expect: 2024-03-10T02:00:00+09:00 P1D
inTimeZone(d, "Asia/Nowhere") // expect error: value error: unknown time zone
