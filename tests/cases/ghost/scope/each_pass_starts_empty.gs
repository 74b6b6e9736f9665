for (pass in 1..2) {
  peek = function () { return fresh }
  if (pass == 2) { peek() } // expect error: `fresh` is not defined
  fresh = pass
  console.log(peek()) // expect: 1
}
