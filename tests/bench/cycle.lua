-- For wrk: sends the requests in a file, one "METHOD TARGET [BODY]" a line, round and round.

local requests, turn = {}, 0

function init(args)
    for line in io.lines(args[1]) do
        local method, target, body = line:match("^(%S+) (%S+) ?(.*)$")
        table.insert(requests, wrk.format(method, target, nil, body ~= "" and body or nil))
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
