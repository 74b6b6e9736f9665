// Counts ranked ballots, dropping the last candidate until one has most of the votes.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}
const candidates = ["Abara", "Brandt", "Costa", "Dang", "Eriksen", "Farouk"];

function makeBallot() {
  const choices = [];
  while (choices.length < 4) {
    const name = candidates[random(6)];
    if (!choices.includes(name)) choices.push(name);
  }
  return { choices, weight: 1 + random(3) };
}

function tally(ballots, standing) {
  const votes = new Map();
  for (const ballot of ballots) {
    const choice = ballot.choices.find((name) => standing.includes(name));
    if (choice) votes.set(choice, (votes.get(choice) ?? 0) + ballot.weight);
  }
  return standing.map((name) => ({ name, votes: votes.get(name) ?? 0, place: name.charCodeAt(0) }));
}

function winner(ballots, standing) {
  const results = tally(ballots, standing);
  results.sort((a, b) => b.votes - a.votes || a.place - b.place);
  const cast = results.map((result) => result.votes).reduce((a, b) => a + b);
  if (results[0].votes * 2 > cast || results.length === 1) return results[0];
  return winner(
    ballots,
    standing.filter((name) => name !== results.at(-1).name),
  );
}
let total = 0;
for (let district = 0; district < 60; district++) {
  const ballots = [];
  for (let i = 0; i < 2000; i++) ballots.push(makeBallot());
  const elected = winner(ballots, candidates);
  total += elected.votes + elected.name.length;
}
console.log(total);
