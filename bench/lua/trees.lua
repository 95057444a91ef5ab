local DEPTH = 12

local function grow(weight, depth)
  if depth == 0 then return { weight } end
  return { weight, grow((weight * 3 + 1) % 101, depth - 1), (grow((weight * 5 + 2) % 103, depth - 1)) }
end

local function weigh(tree)
  if not tree[2] then return tree[1] end
  return tree[1] + weigh(tree[2]) + weigh(tree[3])
end

return function(count)
  local elder, sum = grow(1, DEPTH + 2), 0
  for i = 0, count - 1 do sum = sum + weigh(grow(i, DEPTH)) end
  return sum + weigh(elder)
end
