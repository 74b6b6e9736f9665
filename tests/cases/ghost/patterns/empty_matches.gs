console.log("baaé".findAll("a*").join("|"), "".findAll("").length(), "éé".findAll("").length()) // expect: |aa| 1 3
console.log("aab".find("(a*)*b"), "aab".find("(|a)+b"), "b".find("(){3}b")) // expect: aab aab b
