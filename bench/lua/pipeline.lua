local roll = require("dice")
local KINDS = { "sword", "shield", "potion", "scroll" }

local function filter(list, keeps)
  local kept = {}
  for i = 1, #list do
    if keeps(list[i]) then kept[#kept + 1] = list[i] end
  end
  return kept
end

local function map(list, change)
  local changed = {}
  for i = 1, #list do changed[i] = change(list[i]) end
  return changed
end

local function reduce(list, combine, result)
  for i = 1, #list do result = combine(result, list[i]) end
  return result
end

return function(visits)
  local wares, sum = {}, 0
  for id = 0, 999 do
    wares[id + 1] = {
      id = id, kind = KINDS[roll(4) + 1], level = roll(50), price = 10 + roll(990), weight = 1 + roll(20),
    }
  end
  for visit = 0, visits - 1 do
    local level = 20 + roll(30)
    local unwanted = KINDS[visit % 4 + 1]
    local markup = 100 + roll(50)
    local wanted = filter(wares, function(ware) return ware.level <= level and ware.kind ~= unwanted end)
    local offers = map(wanted, function(ware)
      return { id = ware.id, cost = math.floor(ware.price * markup / 100) + ware.weight }
    end)
    table.sort(offers, function(a, b)
      if a.cost == b.cost then return a.id < b.id end
      return a.cost < b.cost
    end)
    sum = sum + reduce(offers, function(hash, offer) return (hash * 31 + offer.id + offer.cost) % 1000003 end, 0)
  end
  return sum
end
