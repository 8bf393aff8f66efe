-- For wrk: sends the requests in a file, one "METHOD TARGET [BODY]" a line, round and round.
-- They carry the bearer tokens in a second file in turn, if it has any.

local requests, turn = {}, 0

local function read_lines(file)
    local lines = {}
    for line in io.lines(file) do
        table.insert(lines, line)
    end
    return lines
end

function init(args)
    local lines, tokens = read_lines(args[1]), read_lines(args[2])
    for i = 0, math.max(#lines, #tokens) - 1 do
        local method, target, body = lines[i % #lines + 1]:match("^(%S+) (%S+) ?(.*)$")
        local token = #tokens > 0 and "Bearer " .. tokens[i % #tokens + 1] or nil
        local headers = { Host = wrk.headers.Host, Authorization = token }
        table.insert(requests, wrk.format(method, target, headers, body ~= "" and body or nil))
    end
end

function request()
    turn = turn % #requests + 1
    return requests[turn]
end

function done(summary)
    local errors = summary.errors
    local failures = errors.connect + errors.read + errors.write + errors.status + errors.timeout
    print(("%d %d"):format(summary.requests, failures))
end
