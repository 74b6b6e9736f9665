m = {a: 1, b: null}
console.log(m.length(), m.has("b"), m.has("c")) // expect: 2 true false
console.log(m.get("a"), m.get("b", 5), m.get("c", 5), m.get("c")) // expect: 1 null 5 null
console.log(m.set(1, 2).set("a", 3), m.values()) // expect: {a: 3, b: null, 1: 2} [3, null, 2]
console.log(m.remove("a"), m.remove("a"), m.entries()) // expect: 3 null [[b, null], [1, 2]]
console.log(m.merge({c: 1, b: 0}), m) // expect: {b: 0, 1: 2, c: 1} {b: null, 1: 2}
