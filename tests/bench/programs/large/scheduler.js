// A simulated computer: jobs of several kinds share processors and a disk, under four policies.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

class Heap {
  constructor(before) {
    this.before = before;
    this.items = [];
  }
  get isEmpty() {
    return this.items.length === 0;
  }
  precedes(i, j) {
    const before = this.before;
    return j < this.items.length && i < this.items.length && before(this.items[i], this.items[j]);
  }
  swap(i, j) {
    const held = this.items[i];
    this.items[i] = this.items[j];
    this.items[j] = held;
  }
  add(item) {
    this.items.push(item);
    let child = this.items.length - 1;
    while (child > 0) {
      const parent = Math.floor((child - 1) / 2);
      if (!this.precedes(child, parent)) break;
      this.swap(child, parent);
      child = parent;
    }
  }
  take() {
    this.swap(0, this.items.length - 1);
    const first = this.items.pop();
    let parent = 0;
    while (true) {
      let child = parent * 2 + 1;
      if (this.precedes(child + 1, child)) child++;
      if (!this.precedes(child, parent)) break;
      this.swap(child, parent);
      parent = child;
    }
    return first;
  }
}

class Queue {
  constructor() {
    this.front = null;
    this.back = null;
  }
  get isEmpty() {
    return this.front === null;
  }
  add(item) {
    const link = { item, next: null };
    if (this.isEmpty) this.front = link;
    else this.back.next = link;
    this.back = link;
  }
  take() {
    const link = this.front;
    this.front = link.next;
    return link.item;
  }
}

class Series {
  constructor() {
    this.samples = [];
  }
  add(sample) {
    this.samples.push(sample);
  }
  where(test) {
    const result = new Series();
    for (const sample of this.samples) {
      if (test(sample)) result.add(sample);
    }
    return result;
  }
  sum(measure) {
    let total = 0;
    for (const sample of this.samples) total += measure(sample);
    return total;
  }
}

// Jobs
class Job {
  constructor(id, arrival, work) {
    this.id = id;
    this.arrival = arrival;
    this.left = work;
  }
  get isDone() {
    return this.left <= 0;
  }
  burst() {
    return this.left;
  }
  priority() {
    return 2;
  }
  usesDisk() {
    return false;
  }
  advance(time) {
    this.left -= time;
  }
  ranksBefore(other, key) {
    return key(this) === key(other) ? this.id < other.id : key(this) < key(other);
  }
}

class Editor extends Job {
  burst() {
    return Math.min(this.left, 2);
  }
  priority() {
    return 0;
  }
}

class Backup extends Job {
  burst() {
    return Math.min(this.left, 5);
  }
  priority() {
    return 3;
  }
  usesDisk() {
    return true;
  }
}

class Build extends Job {
  constructor(id, arrival, work) {
    super(id, arrival, work);
    this.stage = 0;
  }
  burst() {
    return Math.min(this.left, 4 + this.stage);
  }
  usesDisk() {
    return this.stage % 2 === 1;
  }
  advance(time) {
    super.advance(time);
    this.stage++;
  }
}

// Policies
class FirstCome {
  constructor() {
    this.ready = new Queue();
  }
  turnFor(job) {
    return job.burst();
  }
}

class RoundRobin extends FirstCome {
  turnFor(job) {
    return Math.min(job.burst(), 3);
  }
}

class Ranked {
  constructor(key) {
    this.ready = new Heap((a, b) => a.ranksBefore(b, key));
  }
  turnFor(job) {
    return Math.min(job.burst(), 8);
  }
}

// Events
class Arrival {
  constructor(job) {
    this.job = job;
  }
  happen(machine) {
    machine.admit(this.job);
  }
}

class TurnEnd {
  constructor(job, time) {
    this.job = job;
    this.time = time;
  }
  happen(machine) {
    this.job.advance(this.time);
    machine.idle++;
    if (this.job.isDone) machine.retire(this.job);
    else if (this.job.usesDisk()) machine.disk.request(this.job);
    else machine.policy.ready.add(this.job);
    machine.dispatch();
  }
}

class TransferEnd {
  constructor(job) {
    this.job = job;
  }
  happen(machine) {
    machine.disk.release();
    machine.admit(this.job);
  }
}

class Source {
  constructor(remaining) {
    this.remaining = remaining;
  }
  makeJob(now) {
    const kind = random(4);
    const work = 4 + random(24);
    if (kind === 0) return new Editor(this.remaining, now, work);
    if (kind === 1) return new Backup(this.remaining, now, work);
    if (kind === 2) return new Build(this.remaining, now, work);
    return new Job(this.remaining, now, work);
  }
  happen(machine) {
    machine.clock.after(1, new Arrival(this.makeJob(machine.clock.now)));
    if (this.remaining > 1) machine.clock.after(1 + random(8), new Source(this.remaining - 1));
  }
}

class Clock {
  constructor() {
    this.now = 0;
    this.serial = 0;
    this.pending = new Heap((a, b) => (a.time === b.time ? a.serial < b.serial : a.time < b.time));
  }
  after(delay, event) {
    this.serial++;
    this.pending.add({ time: this.now + delay, serial: this.serial, event });
  }
  run(handle) {
    while (!this.pending.isEmpty) {
      const entry = this.pending.take();
      this.now = entry.time;
      handle(entry.event);
    }
  }
}

class Disk {
  constructor(clock) {
    this.clock = clock;
    this.waiting = new Queue();
    this.busy = false;
  }
  request(job) {
    this.waiting.add(job);
    this.serve();
  }
  release() {
    this.busy = false;
    this.serve();
  }
  serve() {
    if (!this.busy && !this.waiting.isEmpty) {
      this.busy = true;
      this.clock.after(1 + random(4), new TransferEnd(this.waiting.take()));
    }
  }
}

class Machine {
  constructor(policy, processors) {
    this.policy = policy;
    this.idle = processors;
    this.clock = new Clock();
    this.disk = new Disk(this.clock);
    this.finished = new Series();
  }
  admit(job) {
    this.policy.ready.add(job);
    this.dispatch();
  }
  dispatch() {
    while (this.idle > 0 && !this.policy.ready.isEmpty) {
      const job = this.policy.ready.take();
      const time = this.policy.turnFor(job);
      this.idle--;
      this.clock.after(time, new TurnEnd(job, time));
    }
  }
  retire(job) {
    this.finished.add({ priority: job.priority(), wait: this.clock.now - job.arrival });
  }
  simulate(jobs) {
    this.clock.after(0, new Source(jobs));
    this.clock.run((event) => event.happen(this));
    return this.finished;
  }
}
let waited = 0;
let urgent = 0;
for (let round = 0; round < 40; round++) {
  const policies = [
    new FirstCome(),
    new RoundRobin(),
    new Ranked((job) => job.left),
    new Ranked((job) => job.priority()),
  ];
  for (const policy of policies) {
    const finished = new Machine(policy, 4).simulate(500);
    waited += finished.sum((sample) => sample.wait);
    urgent += finished.where((sample) => sample.priority === 0).sum((sample) => sample.wait);
  }
}
console.log(waited, urgent);
