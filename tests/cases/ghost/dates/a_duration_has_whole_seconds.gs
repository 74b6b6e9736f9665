import "ghost:date"
date.duration(0, 0, 0, 0, 0, 0.5) // expect error: value error: a duration cannot hold a fraction
