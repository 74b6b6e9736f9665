-- A store of state with a reducer, middleware and subscribers.
local function concat(first, second)
  local result = {}
  for i = 1, #first do result[i] = first[i] end
  for i = 1, #second do result[#first + i] = second[i] end
  return result
end

local function slice(items, from, to)
  local result = {}
  for i = from + 1, to or #items do result[i - from] = items[i] end
  return result
end

local function reduce(items, combine, seed)
  local total = seed or items[1]
  for i = seed and 1 or 2, #items do total = combine(total, items[i]) end
  return total
end

local seed = 20240611

local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local function createStore(reducer, initial, layers)
  local state = initial
  local listeners = {}
  local dispatch = function(action)
    state = reducer(state, action)
    for _, listener in ipairs(listeners) do listener(state) end
  end
  for _, layer in ipairs(layers) do dispatch = layer(dispatch) end
  return {
    dispatch = dispatch,
    subscribe = function(listener) listeners[#listeners + 1] = listener end
  }
end

local function basket(state, action)
  if action.kind == "add" then
    return {items = concat(state.items, {action.price}), paid = state.paid}
  end
  if action.kind == "undo" then
    return {
      items = slice(state.items, 0, math.max(0, #state.items - 1)),
      paid = state.paid
    }
  end
  return {
    items = {},
    paid = reduce(state.items, function(sum, price) return sum + price end, state.paid)
  }
end

local function ignoring(test)
  return function(next)
    return function(action) if not test(action) then next(action) end end
  end
end

local layersInUse = {
  ignoring(function(action) return action.price == 0 end),
  ignoring(function(action) return action.price > 95 end)
}
local store = createStore(basket, {items = {}, paid = 0}, layersInUse)
local send = store.dispatch
local watch = store.subscribe
local fullest = 0
local takings = 0
watch(function(state) fullest = math.max(fullest, #state.items) end)
watch(function(state) takings = state.paid end)
local kinds = {"add", "add", "add", "add", "undo", "pay"}
for _ = 0, 599999 do
  local kind = kinds[random(6) + 1]
  send({kind = kind, price = random(100)})
end
print(fullest, takings)
