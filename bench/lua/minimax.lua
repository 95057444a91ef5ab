local roll = require("dice")
local abs, max = math.abs, math.max
local COLUMNS, ROWS, DEPTH, WIN = 7, 6, 5, 1000
local ORDER = { 4, 3, 5, 2, 6, 1, 7 }
local LINES = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } }

local board
local visited = 0

local function run_length(column, row, dx, dy, player)
  local length, x, y = 0, column + dx, row + dy
  while x >= 1 and x <= COLUMNS and board[x][y] == player do
    length, x, y = length + 1, x + dx, y + dy
  end
  return length
end

local function worth(column, player)
  local row, total = #board[column] + 1, 3 - abs(column - 4)
  for i = 1, #LINES do
    local dx, dy = LINES[i][1], LINES[i][2]
    local length = run_length(column, row, dx, dy, player) + run_length(column, row, -dx, -dy, player)
    if length >= 3 then return WIN end
    total = total + length * length
  end
  return total
end

local function best_move(player, depth, alpha, beta)
  visited = visited + 1
  local best, choice = -10 * WIN, nil
  for _, column in ipairs(ORDER) do
    local discs = board[column]
    if #discs < ROWS then
      local score = worth(column, player)
      if score < WIN and depth > 1 then
        discs[#discs + 1] = player
        score = score - best_move(-player, depth - 1, score - beta, score - max(alpha, best))
        discs[#discs] = nil
      end
      if score > best then best, choice = score, column end
      if best >= beta then break end
    end
  end
  return choice and best or 0, choice
end

return function(games)
  local sum = 0
  for _ = 1, games do
    board = {}
    for column = 1, COLUMNS do board[column] = {} end
    local player = 1
    for turn = 0, COLUMNS * ROWS - 1 do
      local column = turn < 4 and roll(COLUMNS) + 1 or select(2, best_move(player, DEPTH, -10 * WIN, 10 * WIN))
      sum = sum + (column - 1) * turn
      if worth(column, player) == WIN then break end
      table.insert(board[column], player)
      player = -player
    end
  end
  return sum + visited
end
