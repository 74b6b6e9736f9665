m = {"a b": "c", 2: ["d"], true: null}
m.me = m
console.log(m) // expect: {a b: c, 2: [d], true: null, me: {...}}
