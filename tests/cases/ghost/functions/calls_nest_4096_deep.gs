function down(n) { return n == 1 ? "bottom" : down(n - 1) }
console.log(down(4096)) // expect: bottom
down(4097) // expect error: value error: call depth of 4096 exceeded
