local roll = require("dice")
local RECIPES = {
  plank = { log = 1 },
  ingot = { ore = 2, coal = 1 },
  nail = { ingot = 1 },
  cord = { fibre = 3 },
  leather = { hide = 2, salt = 1 },
  handle = { plank = 1, leather = 1 },
  sword = { ingot = 3, handle = 1 },
  bow = { plank = 2, cord = 2 },
  shield = { plank = 4, nail = 2, leather = 1 },
  cart = { plank = 8, nail = 6, cord = 1, handle = 2 },
}
local GOODS = { "sword", "bow", "shield", "cart", "handle" }
local PRICES = { log = 2, ore = 5, coal = 3, fibre = 1, hide = 4, salt = 2 }

local function materials(item, count)
  local recipe = RECIPES[item]
  if not recipe then return { [item] = count } end
  local needs = {}
  for part, each in pairs(recipe) do
    for raw, amount in pairs(materials(part, each * count)) do needs[raw] = (needs[raw] or 0) + amount end
  end
  return needs
end

return function(orders)
  local stock, spent = {}, 0
  for _ = 1, orders do
    local item = GOODS[roll(#GOODS) + 1]
    for raw, amount in pairs(materials(item, 1 + roll(4))) do
      local left = (stock[raw] or 0) - amount
      while left < 0 do
        left, spent = left + 25, spent + 25 * PRICES[raw]
      end
      stock[raw] = left > 0 and left or nil
    end
  end
  for _, left in pairs(stock) do spent = spent - left end
  return spent
end
