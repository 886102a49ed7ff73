-- Neovim's own client opens a file with one finding on line 8, edits it, hovers, takes the quick fix and saves.
local PATIENCE_MILLISECONDS = 300000

local function wait_for(line)
  assert(vim.wait(PATIENCE_MILLISECONDS, function()
    local found = vim.diagnostic.get(0)
    return #found == (line and 1 or 0) and (not line or found[1].lnum + 1 == line)
  end, 10), "the diagnostics never came")
  return vim.diagnostic.get(0)[1]
end

local function session()
  local id = assert(CudalintClient, "the manual's lines started no client")
  local function ask(method, params)
    params.textDocument = { uri = vim.uri_from_bufnr(0) }
    return vim.lsp.buf_request_sync(0, method, params, PATIENCE_MILLISECONDS)[id].result
  end

  local finding = wait_for(8)
  local marked = vim.fn.getline(8):sub(finding.col + 1)
  assert(vim.startswith(marked, "reverse<<<") or vim.startswith(marked, "<<<"), marked)

  vim.cmd("normal! ggO// typed: é😀")
  -- Neovim may have moved the old diagnostic down by itself; this answer comes after the new ones.
  assert(ask("textDocument/hover", { position = { line = 1, character = 18 } }).contents.value:find("kernel 'reverse'"))
  wait_for(9)

  local cursor = { line = 8, character = 0 }
  local actions = ask("textDocument/codeAction", { range = { start = cursor, ["end"] = cursor }, context = { diagnostics = {} } })
  vim.lsp.util.apply_workspace_edit(actions[1].edit, "utf-16")
  wait_for(nil)
  vim.cmd("write")
end

local passed, problem = pcall(session)
if not passed then io.stderr:write(tostring(problem), "\n") end
vim.cmd(passed and "quitall" or "cquit")
