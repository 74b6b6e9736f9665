function execute(code, input) {
  const stack = [0, 0, 0, 0],
    variables = { n: input, steps: 0 };
  let at = 0,
    top = -1;
  for (;;) {
    const instruction = code[at++];
    const operand = instruction[1];
    switch (instruction[0]) {
      case "load":
        stack[++top] = variables[operand];
        break;
      case "store":
        variables[operand] = stack[top--];
        break;
      case "add":
        stack[top] += operand;
        break;
      case "times":
        stack[top] *= operand;
        break;
      case "modulo":
        stack[top] %= operand;
        break;
      case "ifzero":
        if (stack[top--] === 0) at = operand;
        break;
      case "jump":
        at = operand;
        break;
      default:
        return variables[operand];
    }
  }
}

const code = [
  ["load", "n"],
  ["add", -1],
  ["ifzero", 18],
  ["load", "steps"],
  ["add", 1],
  ["store", "steps"],
  ["load", "n"],
  ["modulo", 2],
  ["ifzero", 14],
  ["load", "n"],
  ["times", 3],
  ["add", 1],
  ["store", "n"],
  ["jump", 0],
  ["load", "n"],
  ["times", 0.5],
  ["store", "n"],
  ["jump", 0],
  ["halt", "steps"],
];
let total = 0;
for (let n = 1; n <= 6000; n++) total += execute(code, n);
console.log(total);
