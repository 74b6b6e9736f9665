-- Digits of pi, by a spigot.
local function digitsOfPi(count)
  local cells = {}
  local last = math.floor(count * 10 / 3)
  for _ = 0, last do cells[#cells + 1] = 2 end
  local checksum = 0
  for _ = 0, count - 1 do
    local carry = 0
    for i = last, 1, -1 do
      local value = cells[i + 1] * 10 + carry
      cells[i + 1] = value % (2 * i + 1)
      carry = math.floor(value / (2 * i + 1)) * i
    end
    local head = cells[1] * 10 + carry
    cells[1] = head % 10
    checksum = (checksum * 10 + math.floor(head / 10)) % 1000003
  end
  return checksum
end

local total = 0
for round = 0, 29 do total = total + digitsOfPi(300 + round % 10) end
print(total)
