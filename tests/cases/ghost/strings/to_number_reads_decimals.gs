texts = [" 12 ", "-.5", "5.", "+1E+3", "Infinity", "nan"]
console.log(texts.map(function (text) { return text.toNumber() })) // expect: [12, -0.5, 5, 1000, +Inf, NaN]
