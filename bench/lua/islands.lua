local roll = require("dice")
local band, bor, lshift, floor = bit.band, bit.bor, bit.lshift, math.floor
local OCTAVES = 4
local WATER, SAND, GRASS, ROCK = 0, 1, 2, 3

local permutation = {}

local function corner(x, y)
  return permutation[band(permutation[band(x, 255) + 1] + y, 255) + 1] / 255
end

local function smooth(t)
  return t * t * (3 - 2 * t)
end

local function lerp(from, to, weight)
  return from + (to - from) * weight
end

local function value_noise(x, y)
  local column, row = floor(x), floor(y)
  local across = smooth(x - column)
  local top = lerp(corner(column, row), corner(column + 1, row), across)
  local bottom = lerp(corner(column, row + 1), corner(column + 1, row + 1), across)
  return lerp(top, bottom, smooth(y - row))
end

local function biome(x, y)
  local height, frequency, amplitude = 0, 0.031, 0.5
  for _ = 1, OCTAVES do
    height = height + value_noise(x * frequency, y * frequency) * amplitude
    frequency, amplitude = frequency * 2, amplitude * 0.5
  end
  return height < 0.42 and WATER or height < 0.47 and SAND or height < 0.65 and GRASS or ROCK
end

return function(side)
  for i = 0, 255 do table.insert(permutation, roll(i + 1) + 1, i) end
  local ground, uses, offsets, sum = {}, {}, { -side, 1, side, -1 }, 0
  for y = 0, side - 1 do
    for x = 0, side - 1 do ground[y * side + x + 1] = biome(x, y) end
  end
  for tile = 0, 63 do uses[tile] = 0 end
  for y = 1, side - 2 do
    for x = 1, side - 2 do
      local at = y * side + x + 1
      local here, mask = ground[at], 0
      for i = 1, 4 do
        if ground[at + offsets[i]] == here then mask = bor(mask, lshift(1, i - 1)) end
      end
      local tile = bor(lshift(here, 4), mask)
      uses[tile] = uses[tile] + 1
    end
  end
  for tile = 0, 63 do sum = sum + uses[tile] * tile end
  return sum
end
