-- A game-like load for wrk, which checks each reply and exits 1 if any was wrong.
--
--   wrk -t2 -c32 -d30s --latency -s game.lua http://localhost:8080 -- MAP WIDTH HEIGHT [SEED]
--
-- It edits MAP, so give it a copy. Set TOKEN if the server asks for one.

local SITES = 256 -- edits open and close the same places, so that the level stays a level

local map, width, height, state
local headers = { ["Content-Type"] = "application/json" }
local sites = {}

local function below(bound)
    state = state * 48271 % 2147483647
    return state % bound
end

local function anywhere()
    return { below(width), below(height) }
end

local function near(point, reach)
    local function move(at, size)
        return math.min(math.max(at + below(2 * reach + 1) - reach, 0), size - 1)
    end
    return { move(point[1], width), move(point[2], height) }
end

local function json(point)
    return ("[%d,%d]"):format(point[1], point[2])
end

local function trip(reach)
    local from = anywhere()
    return ('"from":%s,"to":%s'):format(json(from), json(reach and near(from, reach) or anywhere()))
end

local function squad()
    local queries = {}
    for i = 1, 8 do
        queries[i] = ('{"query":"path",%s,"max_path":8}'):format(trip(24))
    end
    return ('"queries":[%s]'):format(table.concat(queries, ","))
end

local function crowd()
    local from, units = anywhere(), {}
    local to = json(near(from, 24))
    for i = 0, 7 do
        local at = { from[1] + i % 4, from[2] + math.floor(i / 4) }
        units[i + 1] = ('{"at":%s,"to":%s}'):format(json(at), to)
    end
    return ('"units":[%s],"ticks":8'):format(table.concat(units, ","))
end

local function blast()
    return ('"center":%s,"radius":%d'):format(json(sites[below(SITES) + 1]), below(4) + 1)
end

-- Percent of requests, route, fields.
local MIX = {
    { 53, "path", function() return trip(24) end },
    { 5, "path", trip },
    { 20, "los", function() return trip(16) end },
    { 12, "fov", function() return ('"from":%s,"radius":8'):format(json(anywhere())) end },
    { 2, "field", function() return ('"sources":[%s],"max_cost":60'):format(json(anywhere())) end },
    { 2, "batch", squad },
    { 2, "crowd", crowd },
    { 2, "carve", blast },
    { 2, "fill", blast },
}

function init(args)
    map, width, height = args[1], tonumber(args[2]), tonumber(args[3])
    if not (map and width and height) then
        io.stderr:write("After the URL, give: -- MAP WIDTH HEIGHT [SEED]\n")
        os.exit(2)
    end
    state = math.floor(tonumber(args[4]) or 1) % 1000000 * 1000 + 1
    for i = 1, SITES do
        sites[i] = anywhere()
    end
    state = (state + thread_number) % 2147483646 + 1
    headers.Authorization = os.getenv("TOKEN") and "Bearer " .. os.getenv("TOKEN")
    outcomes = {}
end

function request()
    local roll = below(100)
    for _, kind in ipairs(MIX) do
        roll = roll - kind[1]
        if roll < 0 then
            local route = ("/v1/maps/%s/%s"):format(map, kind[2])
            return wrk.format("POST", route, headers, "{" .. kind[3]() .. "}")
        end
    end
end

-- wrk does not say which request a reply belongs to, so these checks use the reply alone.

local recent = {}

local function hash_changed(version, hash)
    local seen = recent[version % 1024]
    recent[version % 1024] = { version = version, hash = hash }
    return seen and seen.version == version and seen.hash ~= hash
end

local function has_gap(path, may_wait)
    local last_x, last_y
    for x, y in path:gmatch("%[(%d+),(%d+)%]") do
        local stride = last_x and math.max(math.abs(x - last_x), math.abs(y - last_y))
        if stride and stride ~= 1 and not (may_wait and stride == 0) then
            return true
        end
        last_x, last_y = x, y
    end
    return last_x == nil
end

local function has_collision(body)
    local taken = {}
    for path in body:gmatch('"path":(%b[])') do
        local tick = 0
        for at in path:gmatch("%[%d+,%d+%]") do
            tick = tick + 1
            if taken[tick .. at] then
                return true
            end
            taken[tick .. at] = true
        end
    end
    return false
end

local function judge(status, body)
    if status ~= 200 then
        return ("WRONG: %d %s"):format(status, body:match('"code":"([%w_]+)"') or "")
    end
    local version, hash = body:match('"version":(%d+)'), body:match('"hash":"(%x+)"')
    if not (version and hash) or hash_changed(tonumber(version), hash) then
        return "WRONG: version and hash"
    end
    local is_crowd = body:find('"units":', 1, true)
    if is_crowd and has_collision(body) then
        return "WRONG: two units on one tile"
    end
    for path in body:gmatch('"path":(%b[])') do
        if has_gap(path, is_crowd) then
            return "WRONG: a gap in a path"
        end
    end
    local outcome = body:match('"status":"(%a+)"')
    if outcome == "found" and not body:find('"path":', 1, true) then
        return "WRONG: found without a path"
    end
    return outcome or (body:find('"changed":', 1, true) and "edited") or "WRONG: no status"
end

function response(status, _, body)
    local outcome = judge(status, body)
    outcomes[outcome] = (outcomes[outcome] or 0) + 1
end

local threads = {}

function setup(thread)
    table.insert(threads, thread)
    thread:set("thread_number", #threads)
end

function done(summary)
    local totals, names = {}, {}
    for _, thread in ipairs(threads) do
        for outcome, count in pairs(thread:get("outcomes")) do
            if not totals[outcome] then
                table.insert(names, outcome)
            end
            totals[outcome] = (totals[outcome] or 0) + count
        end
    end
    table.sort(names)
    local errors = summary.errors
    local failures = errors.connect + errors.read + errors.write + errors.timeout
    for _, name in ipairs(names) do
        print(("%10d %s"):format(totals[name], name))
        failures = failures + (name:find("^WRONG") and totals[name] or 0)
    end
    print(("Failures: %d"):format(failures))
    if failures > 0 or summary.requests == 0 then
        os.exit(1)
    end
end
