local sqrt = math.sqrt

local function newBody(x, y, z, vx, vy, mass)
  return { x = x, y = y, z = z, vx = vx, vy = vy, vz = 0.0, mass = mass }
end

local function advance(bodies, dt)
  local count = #bodies
  for i = 1, count do
    local a = bodies[i]
    for j = i + 1, count do
      local b = bodies[j]
      local dx, dy, dz = a.x - b.x, a.y - b.y, a.z - b.z
      local squared = dx * dx + dy * dy + dz * dz
      local scale = dt / (squared * sqrt(squared))
      local pullA, pullB = b.mass * scale, a.mass * scale
      a.vx = a.vx - dx * pullA; a.vy = a.vy - dy * pullA; a.vz = a.vz - dz * pullA
      b.vx = b.vx + dx * pullB; b.vy = b.vy + dy * pullB; b.vz = b.vz + dz * pullB
    end
  end
  for i = 1, count do
    local body = bodies[i]
    body.x = body.x + dt * body.vx; body.y = body.y + dt * body.vy; body.z = body.z + dt * body.vz
  end
end

local bodies = { newBody(0.0, 0.0, 0.0, 0.0, 0.0, 40.0) }
for i = 1, 4 do bodies[i + 1] = newBody(5.0 * i, 0.0, i / 10, 0.0, sqrt(8 / i), 0.01 / i) end
for _ = 1, 80000 do advance(bodies, 0.01) end
print(string.format("%.4f %.4f", bodies[2].x, bodies[5].y))
