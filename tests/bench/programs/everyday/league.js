// Plays seasons of a league, and ranks the teams after each round.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

function makeTeams(count) {
  const teams = [];
  for (let id = 0; id < count; id++)
    teams.push({ id, skill: 2 + random(4), points: 0, scored: 0, form: [] });
  return teams;
}

function record(team, scored, conceded) {
  team.scored += scored;
  if (scored > conceded) {
    team.points += 3;
    team.form.push("W");
  } else if (scored === conceded) {
    team.points++;
    team.form.push("D");
  } else {
    team.form.push("L");
  }
}

function play(home, away) {
  const homeGoals = random(home.skill + 1);
  const awayGoals = random(away.skill);
  record(home, homeGoals, awayGoals);
  record(away, awayGoals, homeGoals);
}

function standings(teams) {
  return teams.toSorted((a, b) => b.points - a.points || a.id - b.id);
}
let total = 0;
for (let season = 0; season < 1000; season++) {
  const league = makeTeams(20);
  for (let week = 1; week < 20; week++) {
    league.forEach((club, index) => {
      play(club, league[(index + week) % 20]);
    });
    const leader = standings(league)[0];
    total += leader.id + leader.form.filter((result) => result === "W").length;
  }
}
console.log(total);
