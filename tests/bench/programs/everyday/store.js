// A store of state with a reducer, middleware and subscribers.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

function createStore(reducer, initial, layers) {
  let state = initial;
  const listeners = [];
  let dispatch = (action) => {
    state = reducer(state, action);
    for (const listener of listeners) listener(state);
  };
  for (const layer of layers) dispatch = layer(dispatch);
  return {
    dispatch,
    subscribe: (listener) => {
      listeners.push(listener);
    },
  };
}

function basket(state, action) {
  if (action.kind === "add") return { items: state.items.concat([action.price]), paid: state.paid };
  if (action.kind === "undo")
    return { items: state.items.slice(0, Math.max(0, state.items.length - 1)), paid: state.paid };
  return { items: [], paid: state.items.reduce((sum, price) => sum + price, state.paid) };
}

function ignoring(test) {
  return (next) => (action) => {
    if (!test(action)) next(action);
  };
}
const layersInUse = [
  ignoring((action) => action.price === 0),
  ignoring((action) => action.price > 95),
];
const store = createStore(basket, { items: [], paid: 0 }, layersInUse);
const send = store.dispatch;
const watch = store.subscribe;
let fullest = 0;
let takings = 0;
watch((state) => {
  fullest = Math.max(fullest, state.items.length);
});
watch((state) => {
  takings = state.paid;
});
const kinds = ["add", "add", "add", "add", "undo", "pay"];
for (let i = 0; i < 600000; i++) {
  const kind = kinds[random(6)];
  send({ kind, price: random(100) });
}
console.log(fullest, takings);
