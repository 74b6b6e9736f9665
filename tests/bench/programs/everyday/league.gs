// Plays seasons of a league, and ranks the teams after each round.
seed = 20240611

function random(limit) {
  seed = (seed * 16807) % 2147483647
  return seed % limit
}

function makeTeams(count) {
  teams = []
  for (id = 0; id < count; id++) {
    teams.push({id, skill: 2 + random(4), points: 0, scored: 0, form: []})
  }
  return teams
}

function record(team, scored, conceded) {
  team.scored += scored
  if (scored > conceded) {
    team.points += 3
    team.form.push("W")
  } else if (scored == conceded) {
    team.points++
    team.form.push("D")
  } else {
    team.form.push("L")
  }
}

function play(home, away) {
  homeGoals = random(home.skill + 1)
  awayGoals = random(away.skill)
  record(home, homeGoals, awayGoals)
  record(away, awayGoals, homeGoals)
}

function standings(teams) {
  return teams.sort(function (a, b) {
    if (b.points != a.points) { return b.points - a.points }
    return a.id - b.id
  })
}

total = 0
for (season = 0; season < 1000; season++) {
  league = makeTeams(20)
  for (week = 1; week < 20; week++) {
    league.each(function (club, index) { play(club, league[(index + week) % 20]) })
    leader = standings(league)[0]
    total += leader.id + leader.form.filter(function (result) { return result == "W" }).length()
  }
}
console.log(total)
