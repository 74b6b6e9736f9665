import "ghost:type" as sortOf
import { type as named } from "ghost:type"
console.log(sortOf(1), named("")) // expect: number string
