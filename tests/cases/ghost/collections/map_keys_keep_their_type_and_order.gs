a = "ignored"
m = {a: 1, "b c": 2, 1 + 2: 3, ((a)): 4, true: 5, (a + "!"): 6,}
console.log(m) // expect: {a: 4, b c: 2, 3: 3, true: 5, ignored!: 6}
console.log(m[3], m["3"], m[true], {a}) // expect: 3 null 5 {a: ignored}
m.remove("a")
m.a = 7
m[false] = 8
console.log(m.keys()) // expect: [b c, 3, true, ignored!, a, false]
