console.log("steep".contains("tee"), "steep".contains("x"), "".contains("")) // expect: true false true
console.log("steep".startsWith("st"), "steep".endsWith("st"), "a".endsWith("")) // expect: true false true
console.log("a1b22".matches("\d\d"), "a1b22".find("\d+"), "a1b22".findAll("\d+")) // expect: true 1 [1, 22]
console.log("abc".find("\d") == "") // expect: true
