local format, gmatch, match = string.format, string.gmatch, string.match

local products = { "sencha", "matcha", "oolong", "assam", "rooibos" }
local lines = {}
for i = 1, 5000 do
  lines[i] = format("%d,customer%d, %s ,%d,%d.25", i, i * 37 % 400, products[i % 5 + 1], i % 9 + 1,
    i % 40 + 3)
end
local csv = table.concat(lines, "\n")

local function parseSale(line)
  local customer, product, units, price = match(line, "^[^,]*,([^,]*),%s*([^,%s]*)%s*,([^,]*),(.*)")
  return { customer = customer, product = product, amount = tonumber(units) * tonumber(price) }
end

local function ranking(text, leftOut)
  local accounts, ranked = {}, {}
  for line in gmatch(text, "[^\n]+") do
    local sale = parseSale(line)
    if sale.product ~= leftOut then
      local account = accounts[sale.customer]
      if not account then
        account = { name = sale.customer, orders = 0, spent = 0 }
        accounts[sale.customer] = account
        ranked[#ranked + 1] = account
      end
      account.orders = account.orders + 1
      account.spent = account.spent + sale.amount
    end
  end
  table.sort(ranked, function(a, b) return a.spent > b.spent end)
  for i, each in ipairs(ranked) do
    ranked[i] = format("%-14s %3d %.2f", each.name, each.orders, each.spent)
  end
  return table.concat(ranked, "\n")
end

local total = 0
for round = 0, 39 do total = total + #ranking(csv, products[round % 5 + 1]) end
print(total)
