// `get` and `has` in a hot loop, with keys that are present, absent, null-valued and then refused.
counts = {"a": 1, "b": null, 2: 5, true: 7}
keys = ["a", "b", "c", 2, 3, true]
function look(key) { return `${counts.get(key)}/${counts.get(key, 0)}/${counts.has(key)}` }
for (i = 0; i < 300; i++) { look(keys[i % 6]) }
console.log(keys.map(look).join(" "))
// expect: 1/1/true null/null/true null/0/false 5/5/true null/0/false 7/7/true
look([]) // expect error: a key is a string, a number or a boolean
