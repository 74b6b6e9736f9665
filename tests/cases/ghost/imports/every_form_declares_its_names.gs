import "modules/counter" // expect: loading
import "modules/counter" as again
import { bump, count as start } from "modules/counter"
import items, label as text from "modules/counter"
import whole, { label } from "modules/counter"
console.log(counter.keys().sort(), type(again)) // expect: [bump, count, items, label] map
console.log(bump(), start, items, text == label, whole.label) // expect: 1 0 [] true from a .ghost file
