import "ghost:date"
noon = date.of(2030, 1, 1, 12)
console.log(date.inTimeZone(noon, "asia/SEOUL"), date.inTimeZone(noon, "utc")) // expect: 2030-01-01T21:00:00+09:00 2030-01-01T12:00:00Z
date.inTimeZone(noon, "+01:00") // expect error: unknown time zone
