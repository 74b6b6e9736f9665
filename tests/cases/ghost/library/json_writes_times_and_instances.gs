import "ghost:json"
import "ghost:date"
class Cup { size = 2; wash() {} }
noon = date.parseISO("2031-07-04T12:00:00.25+02:00")
console.log(json.encode({at: noon, wait: date.duration(0, 1, 0, 2)})) // expect: {"at":"2031-07-04T12:00:00.25+02:00","wait":"P1MT2H"}
console.log(json.encode(new Cup()), json.encode([new Cup()])) // expect: {"size":2} [{"size":2}]
early = date.inTimeZone(date.of(1850, 1, 1), "America/New_York")
console.log(date.parseISO(json.decode(json.encode([early]))[0]) == early) // expect: true
json.encode({wash: new Cup().wash}) // expect error: value error: JSON cannot hold a value of type function
