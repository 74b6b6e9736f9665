// A store of state with a reducer, middleware and subscribers.
import "ghost:math"

seed = 20240611

function random(limit) {
  seed = (seed * 16807) % 2147483647
  return seed % limit
}

function createStore(reducer, initial, layers) {
  state = initial
  listeners = []
  dispatch = function (action) {
    state = reducer(state, action)
    for (listener in listeners) { listener(state) }
  }
  for (layer in layers) { dispatch = layer(dispatch) }
  return {dispatch, subscribe: function (listener) { listeners.push(listener) }}
}

function basket(state, action) {
  if (action.kind == "add") {
    return {items: state.items.concat([action.price]), paid: state.paid}
  }
  if (action.kind == "undo") {
    return {
      items: state.items.slice(0, math.max(0, state.items.length() - 1)),
      paid: state.paid
    }
  }
  return {
    items: [],
    paid: state.items.reduce(function (sum, price) { return sum + price }, state.paid)
  }
}

function ignoring(test) {
  return function (next) {
    return function (action) { if (!test(action)) { next(action) } }
  }
}

layersInUse = [
  ignoring(function (action) { return action.price == 0 }),
  ignoring(function (action) { return action.price > 95 })
]
store = createStore(basket, {items: [], paid: 0}, layersInUse)
send = store.dispatch
watch = store.subscribe
fullest = 0
takings = 0
watch(function (state) { fullest = math.max(fullest, state.items.length()) })
watch(function (state) { takings = state.paid })
kinds = ["add", "add", "add", "add", "undo", "pay"]
for (i = 0; i < 600000; i++) {
  kind = kinds[random(6)]
  send({kind, price: random(100)})
}
console.log(fullest, takings)
