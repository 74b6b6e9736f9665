console.log("a.b[ axb[ a.b[[".findAll("\Qa.b[\E+"), "x(*".find("\Q(*")) // expect: [a.b[, a.b[[] (*
console.log("AB".find("\101[\102]"), "aZ5ſ".findAll("(?i)[[:^lower:]]")) // expect: AB [5]
console.log("Σσςx".findAll("(?i)[ς]"), "sSſk-".findAll("(?i)\W")) // expect: [Σ, σ, ς] [-]
console.log("iIıİ".findAll("(?i)i"), "ßẞ".findAll("(?i)ẞ")) // expect: [i, I] [ß, ẞ]
"aa".find("(a)\1") // expect error: unknown escape
