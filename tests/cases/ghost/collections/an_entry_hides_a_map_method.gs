function size(m) { return m.length() }
function seven() { return 7 }
table = {1: 1}
console.log(size({a: 1}), size({length: seven}), size(table), table.length) // expect: 1 7 1 null
table["length"] = seven
console.log(size(table)) // expect: 7
table.remove("length")
console.log(size(table)) // expect: 1
