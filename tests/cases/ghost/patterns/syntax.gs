console.log("a1_ -".findAll("[[:alpha:][:digit:]]"), "a1_ -".findAll("[[:^word:]]")) // expect: [a, 1] [ , -]
console.log("a]-[:".findAll("[]-]"), "a]-[:".findAll("[[:]"), "a b".findAll("[^\s]"), "a b".findAll("[\S]")) // expect: [], -] [[, :] [a, b] [a, b]
console.log("A.😀\t".matches("\A\x41\.\x{1F600}\011\z"), "a\n".matches("a$"), "a\n".matches("(?m)a$")) // expect: true false true
console.log("a{,2} b{".find("a{,2} b{"), "abab".find("(?P<pair_1>ab){2}"), "aaa".find("(?U)a+")) // expect: a{,2} b{ abab a
console.log("aB AB ab".findAll("(?i:a)B"), "aB AB ab".findAll("(?i)a(?-i)b"), "σςΣ".find("(?i)ς+")) // expect: [aB, AB] [ab] σςΣ
