import "modules/counter" // expect: loading
counter.bump()
counter.items.push("shared")
import "modules/counter" as later
console.log(counter.count, later.count, later.items) // expect: 0 1 [shared]
