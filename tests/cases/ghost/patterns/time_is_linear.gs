// skip stress: large strings
text = "a".repeat(200000)
console.log(text.matches("(a+)+b"), text.find("(a|aa)*c|a{3}")) // expect: false aaa
console.log(text.findAll("a*b|a").length()) // expect: 200000
console.log("a".matches("(".repeat(100000) + "a" + ")".repeat(100000))) // expect: true
