local LIMIT = 100

return function(side)
  local sum = 0
  for row = 0, side - 1 do
    local cy = 2.5 * row / side - 1.25
    for column = 0, side - 1 do
      local cx = 2.5 * column / side - 1.9
      local x, y, count = 0, 0, 0
      while count < LIMIT and x * x + y * y < 4 do
        x, y = x * x - y * y + cx, 2 * x * y + cy
        count = count + 1
      end
      sum = sum + count
    end
  end
  return sum
end
