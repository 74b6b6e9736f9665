console.log("a,,b".split(","), "".split(",").length(), "añ".split(""), "".split("")) // expect: [a, , b] 1 [a, ñ] []
console.log("aaa".replace("aa", "b"), "añ".replace("", "-"), "".replace("", "x")) // expect: ba -a-ñ- x
console.log("ab".repeat(2.9), "ab".repeat(0) == "") // expect: abab true
