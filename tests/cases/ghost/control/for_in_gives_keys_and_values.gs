for (v in {a: 1}) { console.log(v) } // expect: 1
for (k, v in {a: 1}) { console.log(k, v) } // expect: a 1
for (i, v in ["x"]) { console.log(i, v) } // expect: 0 x
for (i, v in 5..5) { console.log(i, v) } // expect: 0 5
