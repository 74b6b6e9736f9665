-- Calls that leave out some arguments.
local function price(amount, tax, discount)
  tax = tax or 20
  discount = discount or 0
  return amount * (100 + tax) - discount
end

local total = 0
for i = 0, 29999999 do
  total = total + price(i % 9) + price(i % 5, 7) + price(2, 5, i % 3)
end
print(total)
