local roll = require("dice")
local abs, floor = math.abs, math.floor
local SIDE = 96
local DIRECTIONS = { { x = 1, y = 0 }, { x = -1, y = 0 }, { x = 0, y = 1 }, { x = 0, y = -1 } }

local function enqueue(open, entry)
  local at = #open + 1
  while at > 1 do
    local parent = floor(at / 2)
    if open[parent].priority <= entry.priority then break end
    open[at] = open[parent]
    at = parent
  end
  open[at] = entry
end

local function dequeue(open)
  local first, last = open[1], table.remove(open)
  local count, at = #open, 1
  if count == 0 then return first end
  while 2 * at <= count do
    local child = 2 * at
    if child < count and open[child + 1].priority < open[child].priority then child = child + 1 end
    if last.priority <= open[child].priority then break end
    open[at] = open[child]
    at = child
  end
  open[at] = last
  return first
end

local function key(x, y)
  return y * SIDE + x + 1
end

local function route(tolls, start, goal)
  local best, reached, open = { [key(start.x, start.y)] = 0 }, 1, {}
  enqueue(open, { x = start.x, y = start.y, cost = 0, priority = 0 })
  while true do
    local entry = dequeue(open)
    if entry.x == goal.x and entry.y == goal.y then return entry.cost + reached end
    if entry.cost <= best[key(entry.x, entry.y)] then
      for _, direction in ipairs(DIRECTIONS) do
        local x, y = entry.x + direction.x, entry.y + direction.y
        if x >= 0 and y >= 0 and x < SIDE and y < SIDE then
          local cell = key(x, y)
          local cost, known = entry.cost + tolls[cell], best[cell]
          if not known or cost < known then
            if not known then reached = reached + 1 end
            best[cell] = cost
            enqueue(open, { x = x, y = y, cost = cost, priority = cost + abs(goal.x - x) + abs(goal.y - y) })
          end
        end
      end
    end
  end
end

return function(routes)
  local tolls, sum = {}, 0
  for i = 1, SIDE * SIDE do tolls[i] = 1 + roll(5) end
  for _ = 1, routes do
    local start = { x = roll(SIDE), y = roll(SIDE) }
    local goal = { x = roll(SIDE), y = roll(SIDE) }
    sum = sum + route(tolls, start, goal)
  end
  return sum
end
