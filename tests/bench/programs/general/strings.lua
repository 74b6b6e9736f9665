local byte, find, sub, upper = string.byte, string.find, string.sub, string.upper

local function run(count)
  local colours = { "red", "green", "blue", "amber", "violet" }
  local e = byte("e")
  local total = 0
  for i = 0, count - 1 do
    local label = "item-" .. i .. ":" .. colours[i % 5 + 1]
    local loud = upper(sub(label, 6)) .. "!"
    if find(loud, "EE", 1, true) then total = total + 1 end
    total = total + #loud
    for at = 1, #label do
      if byte(label, at) == e then total = total + 1 end
    end
  end
  return total
end
print(run(200000))
