console.log("7".padStart(4, "ab"), "7".padEnd(4, "ñé"), `[${"7".padStart(3)}]`) // expect: aba7 7ñéñ [  7]
console.log("long".padEnd(2), "7".padStart(3, ""), "7".padEnd(3, "ab")) // expect: long 7 7ab
console.log(`[${" \t a \n".trim()}][${" a ".trimStart()}][${" a ".trimEnd()}]`) // expect: [a][a ][ a]
console.log("Ñandú".toUpperCase(), "ΑΒΓ Да".toLowerCase()) // expect: ÑANDÚ αβγ да
