function check(change) {
  m = {a: 1, b: 2}
  for (pass in 1..2) {
    m.b += 10
    if (pass == 1) { change(m) }
  }
  console.log(m.b, m.length(), m.absent)
}
check(function (m) {}) // expect: 22 2 null
check(function (m) { m[1] = 0 }) // expect: 22 3 null
check(function (m) { m["absent"] = 0 }) // expect: 22 3 0
check(function (m) { m.remove("a") }) // expect: 22 1 null
check(function (m) { m.remove("z") }) // expect: 22 2 null
check(function (m) { for (i in 1..70) { m[`k${i}`] = i } }) // expect: 22 72 null
check(function (m) { m[1] = 0 m["length"] = function () { return "own" } }) // expect: 22 own null
check(function (m) { m.length = function () { return "own" } m[1] = 0 }) // expect: 22 own null
