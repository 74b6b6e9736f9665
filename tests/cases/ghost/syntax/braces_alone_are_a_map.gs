x = 1
{x}
{x: 2}.x
{x} = {x: 3}
console.log(x) // expect: 3
