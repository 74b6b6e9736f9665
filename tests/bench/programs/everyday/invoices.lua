-- Prices orders, applies discounts, and totals them by customer.
local function map(items, transform)
  local result = {}
  for i = 1, #items do result[i] = transform(items[i], i - 1) end
  return result
end

local function reduce(items, combine, seed)
  local total = seed or items[1]
  for i = seed and 1 or 2, #items do total = combine(total, items[i]) end
  return total
end

local function values(entries)
  local result = {}
  for _, value in pairs(entries) do result[#result + 1] = value end
  return result
end

local function filter(items, test)
  local result = {}
  for i = 1, #items do
    if test(items[i], i - 1) then result[#result + 1] = items[i] end
  end
  return result
end

local seed = 20240611

local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local catalogue = {
  {name = "kettle", price = 3499, taxed = true},
  {name = "sencha", price = 899, taxed = false},
  {name = "teapot", price = 2250, taxed = true},
  {name = "biscuits", price = 199, taxed = false}
}

local function makeOrder(id)
  local lines = {}
  local count = 1 + random(5)
  for _ = 0, count - 1 do
    local product = catalogue[random(4) + 1]
    lines[#lines + 1] = {product = product, quantity = 1 + random(6)}
  end
  return {id = id, customer = "customer " .. random(60), lines = lines}
end

local function lineTotal(line)
  local net = line.product.price * line.quantity
  return line.product.taxed and net + math.floor(net / 5) or net
end

local function invoiceFor(order)
  local subtotal = reduce(map(order.lines, lineTotal), function(a, b) return a + b end)
  local discount = subtotal > 20000 and math.floor(subtotal / 10) or 0
  return {
    customer = order.customer,
    due = subtotal - discount,
    discounted = discount > 0
  }
end

local largest = 0
local discounts = 0
for _ = 0, 199 do
  local invoices = {}
  for id = 0, 999 do
    invoices[#invoices + 1] = invoiceFor(makeOrder(id))
  end
  local owed = {}
  for _, invoice in ipairs(invoices) do
    owed[invoice.customer] = (owed[invoice.customer] or 0) + invoice.due
  end
  for _, due in ipairs(values(owed)) do largest = math.max(largest, due) end
  discounts = discounts + #filter(invoices, function(invoice) return invoice.discounted end)
end
print(largest, discounts)
