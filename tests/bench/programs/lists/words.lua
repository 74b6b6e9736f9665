-- Luau has this built in.
local split = string.split or function(text, separator)
  local pieces, count = {}, 0
  for piece in string.gmatch(text, "[^" .. separator .. "]+") do
    count = count + 1
    pieces[count] = piece
  end
  return pieces
end

local numbers = {}
for i = 0, 19999 do numbers[i + 1] = i * 7919 % 100003 end
local total = 0
for round = 0, 15 do
  local words = split(table.concat(numbers, ","), ",")
  table.sort(words)
  total = total + #table.concat(words, " ") + tonumber(words[round * 1000 + 1])
end
print(total)
