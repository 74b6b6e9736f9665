s = "año 🍵 año"
console.log(s.length(), s[4], s.charAt(1), s.charAt(9) == "") // expect: 9 🍵 ñ true
console.log(s.slice(4), s.slice(1, 3), s.slice(9).isEmpty()) // expect: 🍵 año ño true
console.log(s.indexOf("o"), s.lastIndexOf("ñ"), s.indexOf("x")) // expect: 2 7 -1
console.log(s.indexOf(""), s.lastIndexOf(""), "abc".indexOf("c")) // expect: 0 9 2
console.log(s.reverse()) // expect: oña 🍵 oña
plain = "tea"
console.log(plain.charAt(0), plain.charAt(2.5), plain.charAt(-1) == "") // expect: t a true
