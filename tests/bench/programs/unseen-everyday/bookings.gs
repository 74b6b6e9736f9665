// Books meetings into the first room that is large enough and free.
seed = 20240611

function random(limit) {
  seed = (seed * 16807) % 2147483647
  return seed % limit
}

function overlaps(a, b) {
  return a.day == b.day and a.start < b.finish and b.start < a.finish
}

function makeRequest() {
  start = 8 + random(9)
  day = random(5)
  finish = start + 1 + random(3)
  return {day, start, finish, people: 2 + random(14)}
}

function book(rooms, request) {
  free = rooms.find(function (room) {
    return room.seats >= request.people and !room.meetings.some(function (meeting) {
      return overlaps(meeting, request)
    })
  })
  if (free) {
    free.meetings.push(request)
    return `${free.name} at ${request.start}:00`
  }
  return "refused"
}

function hoursUsed(room) {
  return room.meetings.reduce(function (sum, meeting) {
    return sum + meeting.finish - meeting.start
  }, 0)
}

total = 0
for (week = 0; week < 600; week++) {
  office = []
  for (i = 0; i < 12; i++) {
    office.push({name: `Room ${i}`, seats: 4 + i, meetings: []})
  }
  replies = {}
  for (i = 0; i < 300; i++) {
    reply = book(office, makeRequest())
    replies[reply] = replies.get(reply, 0) + 1
  }
  total += replies.get("refused", 0) + replies.length()
  for (hours in office.map(hoursUsed)) { total += hours }
}
console.log(total)
