// skip stress: large strings
texts = (1..20).map(function (n) { return "é".repeat(100 + n) + "!" })
console.log(texts.every(function (text, i) { return text[101 + i] == "!" })) // expect: true
long = "aé".repeat(200000)
count = 0
for (i in 0..399999) { if (long[i] != long[399999 - i]) { count++ } }
console.log(count) // expect: 400000
