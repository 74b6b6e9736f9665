console.write("a", 1)
console.write()
console.newLine() // expect: a 1
console.info("i", 2) // expect: info: i 2
console.warn("w") // expect: warning: w
console.error("e") // expect: error: e
console.error() // expect:
console.clear()
console.log(console.read("> "), console.read()) // expect: > null null
