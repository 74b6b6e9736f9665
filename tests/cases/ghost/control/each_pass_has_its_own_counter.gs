i = "outer"
getters = []
for (i = 0; i < 3; i++) { getters.push(function () { return i }) }
for (x in [7, 8]) { getters.push(function () { return x }) }
console.log(getters.map(function (get) { return get() }), i) // expect: [0, 1, 2, 7, 8] outer
for (i = i; i == null; i = 1) { console.log(i) } // expect: null
