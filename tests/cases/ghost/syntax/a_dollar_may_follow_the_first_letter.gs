us$d = 3
console.log(`$${us$d}`, {a$: 1}.a$) // expect: $3 1
