local sin, sqrt = math.sin, math.sqrt
local LINKS, LINK, PASSES, DAMPING, GRAVITY = 100, 4, 8, 0.98, 0.1

return function(steps)
  local points, previous, sum = {}, {}, 0
  for i = 0, LINKS do
    points[i + 1], previous[i + 1] = { x = 0, y = i * LINK }, { x = 0, y = i * LINK }
  end
  for step = 0, steps - 1 do
    for i = 2, LINKS + 1 do
      local point, before = points[i], previous[i]
      local x, y = point.x, point.y
      point.x, point.y = x + (x - before.x) * DAMPING, y + ((y - before.y) * DAMPING + GRAVITY)
      before.x, before.y = x, y
    end
    local hand = sin(step * 0.02) * 80
    for _ = 1, PASSES do
      points[1].x, points[1].y = hand, 0
      for i = 1, LINKS do
        local a, b = points[i], points[i + 1]
        local dx, dy = b.x - a.x, b.y - a.y
        local length = sqrt(dx * dx + dy * dy)
        local share = (length - LINK) / length * 0.5
        a.x, a.y = a.x + dx * share, a.y + dy * share
        b.x, b.y = b.x - dx * share, b.y - dy * share
      end
    end
    local tip = points[LINKS + 1]
    sum = sum + sqrt(tip.x ^ 2 + (tip.y - LINKS * LINK) ^ 2)
  end
  return sum / steps
end
