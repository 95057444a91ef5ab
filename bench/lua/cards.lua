local roll = require("dice")
local RULES = {
  "max(1, (attack * 3 + level) - defence * 2)",
  "min(missing_hp, 25 + wisdom * (level + 2))",
  "(attack + wisdom) * (combo + 1) - max(defence - 10, 0)",
  "level * level + min(combo * 15, attack) + 100",
}
local STATS = { "attack", "defence", "wisdom", "level", "combo", "missing_hp" }

local stats, tokens, cursor = {}, {}, 1

local function is_digit(letter)
  return letter >= "0" and letter <= "9"
end

local function is_in_name(letter)
  return (letter >= "a" and letter <= "z") or letter == "_"
end

local function tokenize(text)
  local found, at = {}, 1
  while at <= #text do
    local start, letter = at, text:sub(at, at)
    at = at + 1
    if is_digit(letter) then
      while is_digit(text:sub(at, at)) do at = at + 1 end
      found[#found + 1] = { kind = "number", value = tonumber(text:sub(start, at - 1)) }
    elseif is_in_name(letter) then
      while is_in_name(text:sub(at, at)) do at = at + 1 end
      found[#found + 1] = { kind = "name", value = text:sub(start, at - 1) }
    elseif letter ~= " " then
      found[#found + 1] = { kind = letter }
    end
  end
  found[#found + 1] = { kind = "end" }
  return found
end

local function accept(kind)
  if tokens[cursor].kind ~= kind then return false end
  cursor = cursor + 1
  return true
end

local expression

local function factor()
  local token = tokens[cursor]
  cursor = cursor + 1
  if token.kind == "number" then return token.value end
  if token.kind == "(" then
    local inner = expression()
    accept(")")
    return inner
  end
  if not accept("(") then return stats[token.value] end
  local first = expression()
  accept(",")
  local second = expression()
  accept(")")
  return token.value == "min" and math.min(first, second) or math.max(first, second)
end

local function term()
  local value = factor()
  while accept("*") do value = value * factor() end
  return value
end

function expression()
  local value = term()
  while true do
    if accept("+") then
      value = value + term()
    elseif accept("-") then
      value = value - term()
    else
      return value
    end
  end
end

return function(count)
  for _, stat in ipairs(STATS) do stats[stat] = roll(50) end
  local sum = 0
  for card = 0, count - 1 do
    local stat = STATS[roll(#STATS) + 1]
    stats[stat] = roll(50)
    tokens, cursor = tokenize(RULES[card % #RULES + 1] .. " + " .. roll(200)), 1
    sum = sum + expression()
  end
  return sum
end
