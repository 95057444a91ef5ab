-- Finds the slip on line 4, asks about the name before it, and mends it by completion.
local ROW, PATIENCE_MS = 4, 60000
local buffer = vim.api.nvim_get_current_buf()

local function line()
  return vim.api.nvim_buf_get_lines(buffer, ROW - 1, ROW, true)[1]
end

local function wait_for_problems(count)
  vim.wait(PATIENCE_MS, function() return #vim.diagnostic.get(buffer) == count end)
  return vim.diagnostic.get(buffer)
end

local problem = wait_for_problems(1)[1]
io.write("underlined: ", line():sub(problem.col + 1, problem.end_col), "\n")

local client = (vim.lsp.get_clients or vim.lsp.get_active_clients)()[1]
local function ask(method, column)
  vim.api.nvim_win_set_cursor(0, { ROW, column })
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return vim.lsp.buf_request_sync(buffer, method, params, PATIENCE_MS)[client.id].result
end

local hover = ask("textDocument/hover", line():find("speed") - 1)
io.write("hover: ", hover.contents.value:match("[^\n]*$"), "\n")

for _, item in ipairs(ask("textDocument/completion", problem.end_col)) do
  if item.label == "speed" then
    vim.lsp.util.apply_text_edits({ item.textEdit }, buffer, client.offset_encoding)
  end
end
io.write("completed: ", line(), "\n")
io.write("problems left: ", #wait_for_problems(0), "\n")
vim.cmd("qall!")
