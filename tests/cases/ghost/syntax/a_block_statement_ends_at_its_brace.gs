if (true) { console.log("if") } // expect: if
[a, b] = [1, 2]
function f() {}
(function () { console.log(a, b) })() // expect: 1 2
switch (1) {}
-1
