console.log([1, [2]] == [1, [2]], {a: 1, b: 2} == {b: 2, a: 1}) // expect: true true
console.log([1] == ["1"], 1 == null, null != null, [] != null) // expect: false false false true
function f() {}
console.log(f == f, f == function () {}, "a" < "b", "Z" < "a") // expect: true false true true
