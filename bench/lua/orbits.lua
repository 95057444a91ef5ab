local abs, sqrt = math.abs, math.sqrt
local STEP, SUN = 0.01, 1000

local function planet(i)
  local radius, side = 20 * i, i % 2 == 0 and 1 or -1
  local speed = sqrt(SUN / radius)
  return { x = side * radius, y = 0, z = 0.5 * i, vx = 0, vy = side * speed, vz = 0, mass = 0.01 * i }
end

return function(steps)
  local bodies = { { x = 0, y = 0, z = 0, vx = 0, vy = 0, vz = 0, mass = SUN } }
  for i = 1, 7 do bodies[i + 1] = planet(i) end
  for _ = 1, steps do
    for i = 1, #bodies do
      local a = bodies[i]
      for j = i + 1, #bodies do
        local b = bodies[j]
        local dx, dy, dz = a.x - b.x, a.y - b.y, a.z - b.z
        local squared = dx * dx + dy * dy + dz * dz
        local pull = STEP / (squared * sqrt(squared))
        a.vx = a.vx - dx * b.mass * pull
        a.vy = a.vy - dy * b.mass * pull
        a.vz = a.vz - dz * b.mass * pull
        b.vx = b.vx + dx * a.mass * pull
        b.vy = b.vy + dy * a.mass * pull
        b.vz = b.vz + dz * a.mass * pull
      end
    end
    for i = 1, #bodies do
      local body = bodies[i]
      body.x = body.x + body.vx * STEP
      body.y = body.y + body.vy * STEP
      body.z = body.z + body.vz * STEP
    end
  end
  local sum = 0
  for _, body in ipairs(bodies) do sum = sum + (abs(body.x) + abs(body.y) + abs(body.z)) end
  return sum * 100
end
