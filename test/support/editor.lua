-- Drives Neovim's own LSP client. Each line of input is a JSON array [command, arguments...], and gets one line in answer.
local PATIENCE = 60000
local client
local commands = {}

local function show(path)
  vim.api.nvim_set_current_buf(vim.fn.bufadd(path))
end

-- Neovim counts bytes, and converts to and from the protocol's UTF-16 units by itself.
local function find(text)
  for row, line in ipairs(vim.api.nvim_buf_get_lines(0, 0, -1, true)) do
    local column = line:find(text, 1, true)
    if column then return row - 1, column - 1 end
  end
  error(text .. " is not in the buffer")
end

local function ask(method, params)
  local answer = assert(client:request_sync("textDocument/" .. method, params, PATIENCE))
  assert(not answer.err, vim.inspect(answer.err))
  return answer.result or vim.NIL
end

local function here()
  return vim.lsp.util.make_position_params(0, client.offset_encoding)
end

local function moveTo(path, text)
  show(path)
  local row, column = find(text)
  vim.api.nvim_win_set_cursor(0, { row + 1, column })
end

function commands.start(command)
  local config = { name = "drift", cmd = command, root_dir = vim.fn.getcwd() }
  client = vim.lsp.get_client_by_id(vim.lsp.start(config, { attach = false }))
  assert(vim.wait(PATIENCE, function() return client.initialized end))
end

function commands.open(path)
  show(path)
  vim.lsp.buf_attach_client(0, client.id)
end

function commands.close(path)
  vim.cmd.bwipeout({ path, bang = true })
end

function commands.replace(path, old, new)
  show(path)
  local row, column = find(old)
  vim.api.nvim_buf_set_text(0, row, column, row, column + #old, vim.split(new, "\n"))
end

function commands.save(path)
  show(path)
  vim.cmd.write()
end

function commands.diagnostics(path)
  -- The server answers a request only when it has taken in every edit before it.
  ask("hover", here())
  return vim.tbl_map(function(found)
    local line = vim.api.nvim_buf_get_lines(found.bufnr, found.lnum, found.lnum + 1, false)[1] or ""
    local marked = line:sub(found.col + 1, found.end_lnum == found.lnum and found.end_col or -1)
    local severity = vim.diagnostic.severity[found.severity]
    return { rule = found.code, severity = severity, line = found.lnum + 1, marked = marked, message = found.message }
  end, vim.diagnostic.get(vim.fn.bufadd(path)))
end

function commands.hover(path, text)
  moveTo(path, text)
  return vim.tbl_get({ ask("hover", here()) }, 1, "contents", "value")
end

function commands.places(method, path, text)
  moveTo(path, text)
  local found = ask(method, vim.tbl_extend("keep", here(), { context = { includeDeclaration = false } }))
  local locations = found == vim.NIL and {} or found.uri and { found } or found
  return vim.tbl_map(function(item)
    return { file = vim.fs.basename(item.filename), line = item.lnum, from = item.text:sub(item.col) }
  end, vim.lsp.util.locations_to_items(locations, client.offset_encoding))
end

-- Lists the code actions, and applies the first whose title starts with `chosen`.
function commands.actions(path, text, chosen)
  moveTo(path, text)
  local range = vim.lsp.util.make_range_params(0, client.offset_encoding)
  local actions = ask("codeAction", vim.tbl_extend("keep", range, { context = { diagnostics = {} } }))
  local action = chosen and vim.iter(actions):find(function(one) return vim.startswith(one.title, chosen) end)
  if action then vim.lsp.util.apply_workspace_edit(action.edit, client.offset_encoding) end
  return actions
end

function commands.stop()
  client:stop()
  return vim.wait(PATIENCE, function() return client.rpc.is_closing() end)
end

for line in io.lines() do
  local call = vim.json.decode(line)
  local succeeded, result = pcall(commands[call[1]], unpack(call, 2))
  io.stdout:write(vim.json.encode({ [succeeded and "result" or "error"] = result }), "\n")
  io.stdout:flush()
end
