name = "Ada"
console.log(`${name} has ${[1, 2].length()}`) // expect: Ada has 2
console.log(`a${`b${{x: "}"}.x}`}c`) // expect: ab}c
console.log(`\${name} \` $5 $`) // expect: ${name} ` $5 $
console.log(type(`${1}`), `` == "", `${null}${true}`) // expect: string true nulltrue
