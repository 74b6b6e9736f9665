class Cup { toString() { return "never used" } }
trait Warm {}
for (v in [null, true, 1.5, "s", [1, "a"], {k: "v"}, function () {}, Cup, Warm, new Cup, type, console]) {
  console.log(type(v), v)
}
// expect: null null
// expect: boolean true
// expect: number 1.5
// expect: string s
// expect: list [1, a]
// expect: map {k: v}
// expect: function function
// expect: class class
// expect: trait trait
// expect: instance class instance Cup
// expect: library_function library function {type}
// expect: library_module console
console.log(null.toString() + false.toString() + 2.toString() + "s".toString()) // expect: nullfalse2s
