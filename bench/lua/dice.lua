-- The Park-Miller generator, whose products are exact in a double.
local noise = 12345

return function(sides)
  noise = noise * 48271 % 2147483647
  return noise % sides
end
