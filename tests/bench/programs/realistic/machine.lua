local function execute(code, input)
  local stack, variables = { 0, 0, 0, 0 }, { n = input, steps = 0 }
  local at, top = 1, 0
  while true do
    local instruction = code[at]
    local op, operand = instruction[1], instruction[2]
    at = at + 1
    if op == "load" then top = top + 1; stack[top] = variables[operand]
    elseif op == "store" then variables[operand] = stack[top]; top = top - 1
    elseif op == "add" then stack[top] = stack[top] + operand
    elseif op == "times" then stack[top] = stack[top] * operand
    elseif op == "modulo" then stack[top] = stack[top] % operand
    elseif op == "ifzero" then
      if stack[top] == 0 then at = operand end
      top = top - 1
    elseif op == "jump" then at = operand
    else return variables[operand] end
  end
end

local code = {
  { "load", "n" }, { "add", -1 }, { "ifzero", 19 },
  { "load", "steps" }, { "add", 1 }, { "store", "steps" },
  { "load", "n" }, { "modulo", 2 }, { "ifzero", 15 },
  { "load", "n" }, { "times", 3 }, { "add", 1 }, { "store", "n" }, { "jump", 1 },
  { "load", "n" }, { "times", 0.5 }, { "store", "n" }, { "jump", 1 },
  { "halt", "steps" },
}
local total = 0
for n = 1, 6000 do total = total + execute(code, n) end
print(total)
