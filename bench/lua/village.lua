local roll = require("dice")
local granary = 100

local function class()
  local methods = {}
  methods.__index = methods
  return methods, function(fields) return setmetatable(fields, methods) end
end

local Selector, selector = class()
function Selector:behave(who)
  for i = 1, #self do
    if self[i]:behave(who) then return true end
  end
  return false
end

local Sequence, sequence = class()
function Sequence:behave(who)
  for i = 1, #self do
    if not self[i]:behave(who) then return false end
  end
  return true
end

local Inverter, inverter = class()
function Inverter:behave(who)
  return not self.child:behave(who)
end

local Leaf, leaf = class()
function Leaf:behave(who)
  return self.work(who)
end

local function walk_to(place)
  return leaf({
    work = function(who)
      local away = place - who.at
      who.at = who.at + math.max(-3, math.min(away, 3))
      return away == 0
    end,
  })
end

local function errand(test, place, work)
  return sequence({ test, selector({ inverter({ child = walk_to(place) }), leaf({ work = work }) }) })
end

local function eat(who)
  if granary == 0 then return false end
  granary, who.hunger = granary - 1, roll(10)
  return true
end

local function rest(who)
  who.energy = who.energy + 40 + roll(20)
  return true
end

local function sell(who)
  who.gold = who.gold + who.load * (1 + roll(3))
  granary, who.load = granary + 2, 0
  return true
end

local function farm(who)
  who.load, who.energy = who.load + 1, who.energy - 3
  return true
end

return function(hours)
  local routine = selector({
    errand(leaf({ work = function(who) return who.hunger > 60 end }), 0, eat),
    errand(leaf({ work = function(who) return who.energy < 10 end }), 4, rest),
    errand(leaf({ work = function(who) return who.load >= 12 end }), 9, sell),
    errand(inverter({ child = leaf({ work = function(who) return who.hunger > 90 end }) }), 17, farm),
  })
  local villagers, sum = {}, 0
  for i = 1, 100 do
    villagers[i] = { at = roll(20), hunger = roll(60), energy = roll(100), load = 0, gold = 0 }
  end
  for _ = 1, hours do
    for _, who in ipairs(villagers) do
      who.hunger = who.hunger + 1
      if routine:behave(who) then sum = sum + 1 end
    end
  end
  for _, who in ipairs(villagers) do sum = sum + who.gold + who.at end
  return sum + granary
end
