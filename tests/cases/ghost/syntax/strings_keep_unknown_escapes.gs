console.log("a\tb", 'it\'s', "\"q\"", "\\") // expect: a	b it's "q" \
console.log("\d".length(), "\u00e9", "\$", "\`") // expect: 2 \u00e9 \$ \`
console.log("a\r\nb".length(), "two
lines" == "two\nlines") // expect: 4 true
