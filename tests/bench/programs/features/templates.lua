-- Making short strings from numbers and other strings.
local names = {"mint", "sencha", "assam"}
local total = 0
for i = 0, 999999 do
  local line = "order " .. i .. ": " .. i % 9 .. " of " .. names[i % 3 + 1]
  total = total + #line
end
print(total)
