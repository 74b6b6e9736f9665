// Growing a string by a template, `join` or `format` keeps its count of characters right.
grown = "é".repeat(200)
console.log(grown.length()) // expect: 200
for (i = 0; i < 2; i++) {
  grown = `${grown}${i == 0}${null}`
  grown = [grown, i, ["ü"]].join(",")
  grown = "%s|%d".format(grown, i)
}
console.log(grown.slice(200)) // expect: truenull,0,[ü]|0falsenull,1,[ü]|1
console.log(grown.length()) // expect: 233
"%s%s".format(grown) // expect error: no value left
