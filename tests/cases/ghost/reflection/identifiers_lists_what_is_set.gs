import { identifiers, version, abort } from "ghost:ghost"
abort(null)
console.log(identifiers().sort(), version.startsWith("1.0")) // expect: [abort, identifiers, version] true
later = 1
abort("no more tea") // expect error: value error: no more tea
