-- The sprites workload. See docs/benchmarks.md.
io.stdout:setvbuf("line")

local WARM_UP, FRAMES = 20, 100
local sprites, batch, frame = {}, nil, 0

function love.load(args)
  local count = tonumber(args[2])
  local pixels = love.image.newImageData(4, 4)
  pixels:mapPixel(function() return 1, 1, 1, 0.5 end)
  batch = love.graphics.newSpriteBatch(love.graphics.newImage(pixels), count, "stream")
  for i = 0, count - 1 do
    sprites[i + 1] = { x = i * 37 % 960, y = i * 91 % 540, vx = 120 * math.cos(i), vy = 120 * math.sin(i),
      angle = i, red = i % 7 / 6, green = i % 11 / 10, blue = i % 13 / 12 }
  end
end

function love.update()
  frame = frame + 1
  if frame == WARM_UP + 1 then print("start") end
  if frame == WARM_UP + FRAMES + 1 then
    print("end")
    local sum = 0
    for _, sprite in ipairs(sprites) do sum = sum + sprite.x + sprite.y end
    print(sum / #sprites)
    love.event.quit()
  end
  batch:clear()
  for _, sprite in ipairs(sprites) do
    sprite.x, sprite.y = sprite.x + sprite.vx / 60, sprite.y + sprite.vy / 60
    if sprite.x < 0 or sprite.x > 960 then sprite.vx = -sprite.vx end
    if sprite.y < 0 or sprite.y > 540 then sprite.vy = -sprite.vy end
    batch:setColor(sprite.red, sprite.green, sprite.blue)
    batch:add(sprite.x, sprite.y, sprite.angle, 1, 1, 2, 2)
  end
end

function love.draw() love.graphics.draw(batch) end
