-- Checks forms against rules that are built from closures.
local function size(entries)
  local count = 0
  for _ in pairs(entries) do count = count + 1 end
  return count
end

local seed = 20240611

local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local function rule(field, read, test)
  return function(form)
    return not test(read(form)) and "check the " .. field or nil
  end
end

local function within(low, high)
  return function(n) return n >= low and n <= high end
end

local function byLength(test)
  return function(text) return test(#text) end
end

local function either(first, second)
  return function(value) return first(value) or second(value) end
end

local function problemsOf(form, rules)
  local problems = {}
  for _, check in ipairs(rules) do
    local problem = check(form)
    if problem ~= nil then problems[#problems + 1] = problem end
  end
  return problems
end

local isCode = either(function(code)
  return code == ""
end, function(code)
  return (code:find("TEA", 1, true) == 1)
end)
local signUp = {
  rule("name", function(form) return form.name end, byLength(within(3, 8))),
  rule("age", function(form) return form.age end, within(18, 99)),
  rule("code", function(form) return form.code end, isCode),
  rule("guests", function(form) return form.guests end, within(0, 4))
}
local names = {"Al", "Beatrix", "Chen", "Maximiliana", "Noor"}
local codes = {"", "TEA10", "COFFEE", "TEA25"}
local seen = {}
local accepted = 0
for _ = 0, 199999 do
  local form = {
    name = names[random(5) + 1],
    age = random(90),
    code = codes[random(4) + 1],
    guests = random(6)
  }
  local problems = problemsOf(form, signUp)
  if #problems == 0 then accepted = accepted + 1 end
  for _, problem in ipairs(problems) do seen[problem] = (seen[problem] or 0) + 1 end
end
print(accepted, size(seen), seen["check the age"])
