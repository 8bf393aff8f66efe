namespace Tilepath.Tests;

/// <summary>Seeded requests with every field of the API. A few in each hundred have one fault.</summary>
internal sealed class Workload(int seed)
{
    public static readonly string[] Queries = ["path",
        "flood",
        "field",
        "verify",
        "crowd",
        "los",
        "fov",
        "tile",
        "overlap"];

    private const int Width = 70, Height = 20, TileSize = 8, OriginX = -100, OriginY = 40;

    private readonly Random random = new(seed);
    private bool isInWorld;

    public JsonNode Map() => new JsonObject
    {
        ["rows"] = Many(Height, Height, () => new string(random.GetItems(".........##3~".AsSpan(), Width))),
        ["legend"] = JsonNode.Parse(
            """{"~": {"solid": true, "opaque": false, "kind": 2}, "3": {"cost": 3, "kind": 1}}"""),
        ["profiles"] = JsonNode.Parse(
            """{"foot": {"kinds": {"1": 4}}, "tank": {"size": 2, "solid_factor": 9, "kinds": {"2": 0}}}"""),
        ["tile_size"] = TileSize,
        ["origin"] = new JsonArray(OriginX, OriginY),
    };

    public T Pick<T>(params T[] choices) => choices[random.Next(choices.Length)];

    public JsonObject Request(string route)
    {
        JsonObject request = route switch
        {
            "edits" => new()
            {
                ["edits"] = Many(0, 4, () =>
                Named("op", Pick("carve", "fill", "paint", "connect", "disconnect")))
            },
            "batch" => Fields(new() { ["queries"] = Many(0, 5, () => Named("query", Pick(Queries))) }, "blocked avoid"),
            _ => Body(route),
        };
        if (random.Next(10) == 0)
        {
            Spoil(request);
        }
        return request;
    }

    private JsonObject Named(string key, string name)
    {
        JsonObject body = Body(name);
        body[key] = name;
        return body;
    }

    private JsonObject Body(string name)
    {
        const string Movement = "diagonal size blocked allow_blocked_start profile avoid max_steps";
        const string Sight = "mode stopped_by blocked max_steps";
        isInWorld = name != "overlap" && random.Next(4) == 0;
        JsonObject body = isInWorld ? new() { ["space"] = "world" } : [];
        return name switch
        {
            "path" => Algorithm(Fields(body, Pick("from! to!",
                "from! goals!") + " size blocked allow_blocked_start profile max_steps partial smooth trace max_path")),
            "flood" => Fields(body, "from! size blocked profile only max_steps " + Pick("list", "encoding")),
            "field" => Fields(body, $"sources! source_costs direction max_cost only encoding {Movement}"),
            "verify" => Fields(body, $"path! allow_blocked_goal {Movement}"),
            "crowd" => Fields(body, "units! ticks diagonal blocked avoid max_steps"),
            "los" => Fields(body, $"from! to! list {Sight}"),
            "fov" => Fields(random.Next(3) == 0
                ? Fields(body, "observers!")
                : Observer(body), $"walls only {Sight} " + Pick("list", "encoding")),
            "tile" => Fields(body, "at!"),
            "overlap" => Fields(body, "box! list max_steps"),
            "connect" => Fields(body, "from! to! cost"),
            "disconnect" => Fields(body, "from! to!"),
            _ => Fields(body,
                Pick("center! radius!", "rect!", "tiles!") + (name == "paint" ? " solid opaque cost kind!" : "")),
        };
    }

    private JsonObject Algorithm(JsonObject body)
    {
        string algorithm = Pick("shortest", "shortest", "shortest", "astar", "dijkstra", "greedy", "bfs");
        body["algorithm"] = algorithm;
        return Fields(body, algorithm switch
        {
            "shortest" => "diagonal avoid max_cost " + Pick("allow_blocked_goal", "within! shape in_sight flee"),
            "astar" => "diagonal avoid tie heuristic weight_percent",
            "greedy" => "diagonal avoid tie heuristic",
            "dijkstra" => "diagonal avoid tie allow_blocked_goal",
            _ => "moves tie",
        });
    }

    private JsonObject Observer(JsonObject body)
    {
        Fields(body, "from! radius! shape");
        if (random.Next(4) == 0)
        {
            (body["shape"], body["facing"]) = ("cone", Pick("up", "down", "left", "right"));
        }
        return body;
    }

    /// <summary>Adds the fields that end in "!", and a third of the others.</summary>
    private JsonObject Fields(JsonObject body, string keys)
    {
        foreach (string key in keys.Split(' ').Where(key => key.EndsWith('!') || random.Next(3) == 0))
        {
            body[key.TrimEnd('!')] = Value(key.TrimEnd('!'), body);
        }
        return body;
    }

    private JsonNode Value(string key, JsonObject body) => key switch
    {
        "from" or "to" or "at" or "center" => Place(random.Next(-1, Width), random.Next(Height)),
        "goals" or "sources" => Many(1, 3, () => Value("at", body)),
        "blocked" or "only" or "tiles" => Many(0, 9, () => Value("at", body)),
        "source_costs" =>
            Many(body["sources"]!.AsArray().Count, body["sources"]!.AsArray().Count, () => random.Next(90)),
        "path" => Walk(random.Next(Width), random.Next(Height)),
        "moves" => Many(1, 8, () => new JsonArray(random.Next(-2, 3), Pick(-2, -1, 1, 2))),
        "avoid" => Many(0, 3, () => Fields([], Pick("center! radius! add!", "rect! add!"))),
        "observers" => Many(0, 3, () => Observer([])),
        "units" => Many(0, 6, () => Fields([], "at! profile size hold memory " + Pick("to", "to! within"))),
        "rect" => new JsonArray(random.Next(Width), random.Next(60), random.Next(9), random.Next(9)),
        "box" => new JsonArray(random.Next(-120, 0), random.Next(30, 80), random.Next(-20, 60), random.Next(70, 120)),
        "diagonal" => Pick("strict", "loose", "always", "never"),
        "tie" => (string?)body["algorithm"] == "bfs"
            ? Pick("discovered", "listed")
            : Pick("index", "larger_g", "smaller_g"),
        "heuristic" => Pick("octile", "manhattan", "euclidean", "zero"),
        "mode" or "in_sight" => Pick("supercover", "fair", "bresenham"),
        "stopped_by" => Pick("opaque", "solid"),
        "shape" => Pick("circle", "square", "diamond"),
        "direction" => Pick("to", "from"),
        "encoding" => Pick("tiles", "runs"),
        "profile" => Pick("foot", "tank"),
        "size" => Pick(1, 1, 2),
        "radius" or "within" or "cost" or "add" or "max_path" => random.Next(1, 7),
        "kind" or "memory" => random.Next(3),
        "ticks" => random.Next(1, 20),
        "max_steps" or "max_cost" => Pick(1, 20, 300, 5000),
        "weight_percent" => random.Next(100, 400),
        _ => random.Next(3) > 0,
    };

    private JsonArray Place(int x, int y) => isInWorld
        ? new(OriginX + (x * TileSize) + random.Next(TileSize), OriginY + (y * TileSize) + random.Next(TileSize))
        : new(x, y);

    private JsonArray Walk(int x, int y) => Many(1, 5, () => Place(x += random.Next(-1, 2), y += Pick(-1, 1, 1, 2)));

    private JsonArray Many(int least, int most, Func<JsonNode> item) =>
        new([.. Enumerable.Range(0, random.Next(least, most + 1)).Select(_ => item())]);

    /// <summary>Puts one value, at any depth, out of range.</summary>
    private void Spoil(JsonNode node)
    {
        JsonNode?[] children = node is JsonObject fields
            ? [.. fields.Select(field => field.Value)]
            : [.. node.AsArray()];
        JsonNode? child = children.Length > 0 ? Pick(children) : null;
        if (child is JsonObject or JsonArray)
        {
            Spoil(child);
        }
        else if (child?.GetValueKind() == System.Text.Json.JsonValueKind.Number)
        {
            child.ReplaceWith(Pick(-1, 0, 300, 1_000_001, 900_000_000, int.MaxValue, int.MinValue));
        }
    }
}
