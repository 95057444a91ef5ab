local roll = require("dice")
local STEPS, STEP, FIELD = 600, 0.02, 1000

local function recruit(id)
  return {
    id = id, team = id % 4, level = 1, xp = 0,
    x = roll(1000) + 0.5, y = roll(1000) + 0.5, vx = roll(200) - 99.7, vy = roll(200) - 99.3,
    hp = 100, max_hp = 100, armour = roll(5), damage = 5 + roll(10),
    cooldown = 0, reload = 0.31 + roll(10) * 0.1, energy = 50, resting = false,
  }
end

return function(count)
  local army = {}
  for id = 0, count - 1 do army[id + 1] = recruit(id) end
  for _ = 1, STEPS do
    for i = 1, #army do
      local unit = army[i]
      if unit.resting then
        unit.energy = unit.energy + 31 * STEP
        unit.resting = unit.energy < 50
      else
        unit.x = unit.x + unit.vx * STEP
        unit.y = unit.y + unit.vy * STEP
        if unit.x < 0 or unit.x > FIELD then unit.vx = -unit.vx end
        if unit.y < 0 or unit.y > FIELD then unit.vy = -unit.vy end
        unit.cooldown = unit.cooldown - STEP
        if unit.cooldown <= 0 then
          unit.cooldown = unit.reload
          unit.energy = unit.energy - 7.3
          unit.resting = unit.energy < 0
          unit.hp = unit.hp - (6 - unit.armour)
          unit.xp = unit.xp + unit.damage
          if unit.xp >= unit.level * 40 then
            unit.level = unit.level + 1
            unit.max_hp = unit.max_hp + 10
            unit.hp = unit.max_hp
          end
        end
      end
    end
  end
  local sum = 0
  for _, unit in ipairs(army) do
    sum = sum + (unit.x + unit.y + unit.energy + unit.hp + unit.xp * unit.team)
  end
  return sum
end
