pieces = ["a", "ñ", "茶", "🍵"]
text = ""
wrong = 0
for (i in 0..199) {
  text += pieces[i % 4]
  if (text.length() != i + 1) { wrong++ }
  for (back in 0..20) {
    if (back <= i and text[i - back] != pieces[(i - back) % 4]) { wrong++ }
  }
}
console.log(wrong, text.slice(197)) // expect: 0 ñ茶🍵
