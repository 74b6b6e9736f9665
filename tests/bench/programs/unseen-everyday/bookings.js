// Books meetings into the first room that is large enough and free.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

function overlaps(a, b) {
  return a.day === b.day && a.start < b.finish && b.start < a.finish;
}

function makeRequest() {
  const start = 8 + random(9);
  const day = random(5);
  const finish = start + 1 + random(3);
  return { day, start, finish, people: 2 + random(14) };
}

function book(rooms, request) {
  const free = rooms.find((room) => {
    return (
      room.seats >= request.people && !room.meetings.some((meeting) => overlaps(meeting, request))
    );
  });
  if (free) {
    free.meetings.push(request);
    return `${free.name} at ${request.start}:00`;
  }
  return "refused";
}

function hoursUsed(room) {
  return room.meetings.reduce((sum, meeting) => sum + meeting.finish - meeting.start, 0);
}
let total = 0;
for (let week = 0; week < 600; week++) {
  const office = [];
  for (let i = 0; i < 12; i++) office.push({ name: `Room ${i}`, seats: 4 + i, meetings: [] });
  const replies = new Map();
  for (let i = 0; i < 300; i++) {
    const reply = book(office, makeRequest());
    replies.set(reply, (replies.get(reply) ?? 0) + 1);
  }
  total += (replies.get("refused") ?? 0) + replies.size;
  for (const hours of office.map(hoursUsed)) total += hours;
}
console.log(total);
