// Drives the client that NSwag generates against the server program that the argument names.
using System.Diagnostics;
using System.Runtime.CompilerServices;
using Generated;

var start = new ProcessStartInfo(args[0], "serve --port 0") { RedirectStandardOutput = true };
using var server = Process.Start(start);
using var http = new HttpClient();
Client client;
try
{
    client = new Client(http) { BaseUrl = server.StandardOutput.ReadLine().Split(' ')[^1] };
    await MapsAreMade();
    await LevelsAreRead();
    await EditsOpenAPath();
    await ABatchHasTypedResults();
    await ErrorsHaveCodes();
}
finally
{
    server.Kill();
}
Console.WriteLine("The generated client works");

static void Expect<T>(T actual, T expected, [CallerArgumentExpression("actual")] string what = "")
{
    if (!Equals(actual, expected))
    {
        throw new InvalidOperationException($"{what} is {actual}, not {expected}");
    }
}

static string Flat<T>(IEnumerable<IEnumerable<T>> lists) =>
    string.Join(" ", lists.Select(list => string.Join(",", list)));

static async Task<ErrorFacts> Refusal(Task call)
{
    try
    {
        await call;
    }
    catch (ApiException<Error> refusal)
    {
        return refusal.Result.Error1;
    }
    throw new InvalidOperationException("the call was not refused");
}

async Task MapsAreMade()
{
    var cave = await client.PutMapAsync("cave", new NewMap
    {
        Rows = ["..#..", "..#..", "..#.~"],
        Legend = new Dictionary<string, LegendEntry> { ["~"] = new() { Kind = 2 } },
        Profiles = new() { ["mole"] = new() { Solid_factor = 3 } },
    });
    Expect((cave.Width, cave.Version, cave.Profiles["mole"].Solid_factor), (5, 1L, 3));
    Expect((await client.PutMapAsync("copy", new NewMap { Copy_of = "cave" })).Hash, cave.Hash);
    var blank = await client.PutMapAsync("blank", new NewMap { Width = 3, Height = 2, Idle_seconds = 600 });
    Expect((blank.Height, blank.Idle_seconds), (2, 600));
    Expect((await client.ListMapsAsync(prefix: "c")).Maps.Count, 2);
    Expect((await client.ExportMapAsync("cave")).Rows.First(), "..#..");
    Expect((await client.GetAboutAsync()).Limits.Max_batch, 1024);
}

async Task LevelsAreRead()
{
    var level = new NewMap { Format = LevelFormat.Csv, File = "0,7,7", Rules = [] };
    var contents = (await Refusal(client.PutMapAsync("level", level))).Contents;
    Expect(contents.Layers.Single().Values.Single(listed => listed.Value == 7).Count, 2L);
    level.Rules.Add(new() { Values = [7], Set = new() { Solid = true } });
    var made = await client.PutMapAsync("level", level);
    Expect(made.Matched.Single(), 2L);

    var legend = new Dictionary<string, LegendEntry> { ["0"] = new(), ["7"] = new() { Solid = true } };
    var grid = await client.PutMapAsync("level", new NewMap { Rows = [new[] { 0, 7, 7 }], Legend = legend });
    Expect(grid.Hash, made.Hash);
}

async Task EditsOpenAPath()
{
    var trip = new PathRequest { From = [0, 1], To = [4, 1] };
    var shut = await client.PathAsync("cave", trip);
    Expect((shut.Status, shut.Reason), (PathStatus.Unreachable, PathReason.No_route));

    // A radius of 0 must be sent, and no number that was left unset.
    Expect((await client.CarveAsync("cave", new ShapeRequest { Center = [2, 1], Radius = 0 })).Changed, 1);
    var open = await client.PathAsync("cave", trip);
    Expect((open.Status, open.Cost, Flat(open.Path)), (PathStatus.Found, 40L, "0,1 1,1 2,1 3,1 4,1"));
    Expect((await client.GetPathAsync("cave", from: [0, 1], to: [4, 1], algorithm: Algorithm.Bfs)).Length, 5);

    var edited = await client.ApplyEditsAsync("cave", new EditsRequest
    {
        If_version = 2,
        Edits =
        [
            new FillEdit { Tiles = [[2, 1]] },
            new PaintEdit { Rect = [0, 2, 1, 1], Cost = 4 },
            new ConnectEdit { From = [0, 0], To = [4, 0], Cost = 1 },
        ],
    });
    Expect((edited.Changed, edited.Version), (3, 3L));

    var edits = (await client.GetChangesAsync("cave", 1)).Changes1.SelectMany(change => change.Edits).ToList();
    Expect(edits.OfType<ConnectEdit>().Single().Cost, 1);
    Expect((await client.ApplyEditsAsync("copy", new EditsRequest { Edits = edits })).Hash, edited.Hash);
}

async Task ABatchHasTypedResults()
{
    var reply = await client.BatchAsync("cave", new BatchRequest
    {
        Version = 2,
        Queries =
        [
            new PathInBatch { From = [0, 1], Goals = [[4, 1]], Algorithm = Algorithm.Astar },
            new FloodInBatch { From = [0, 0], List = false },
            new FieldInBatch { Sources = [[0, 0]], Max_cost = 10 },
            new FieldInBatch { Sources = [[0, 0]], Max_cost = 10, Encoding = Encoding.Runs },
            new VerifyInBatch { Path = [[1, 0], [2, 0]] },
            new LosInBatch { From = [0, 0], To = [4, 0] },
            new FovInBatch { From = [0, 0], Radius = 1 },
            new TileInBatch { At = [4, 2] },
            new OverlapInBatch { Box = [2, 0, 3, 1] },
            new CrowdInBatch { Units = [new() { At = [0, 0], To = [1, 0] }] },
        ],
    });
    var results = reply.Results.ToList();
    Expect((results[0].Status, results[0].Cost, results[0].Path.Count), (BatchStatus.Found, 40L, 5));
    Expect(results[1].Count, 13);
    Expect(Flat(results[2].Tiles), "0,0,0,0,0 1,0,10,0,0 0,1,10,0,0");
    Expect(Flat(results[3].Runs), "0,0,54 0,1,8");
    Expect((results[4].Reason, results[4].Index), (BatchReason.Blocked, 1));
    Expect((results[5].Visible, Flat([results[5].Hit])), (false, "2,0"));
    Expect(Flat(results[6].Tiles), "0,0 1,0 0,1");
    Expect(results[7].Kind, 2);
    Expect(Flat(results[8].Tiles), "2,0,2,0,3,1");
    Expect(results[9].Units.Single().Status, CrowdUnitStatus.Arrived);
}

async Task ErrorsHaveCodes()
{
    var invalid = await Refusal(client.PathAsync("cave", new PathRequest { From = [0, 0], To = [1] }));
    Expect((invalid.Code, invalid.Field), (ErrorCode.Invalid_field, "to"));
    var stale = await Refusal(client.DeleteMapAsync("cave", if_Match: "\"0000000000000000\""));
    Expect(stale.Code, ErrorCode.Precondition_failed);
    await client.DeleteMapAsync("cave");
    Expect((await Refusal(client.GetMapAsync("cave"))).Code, ErrorCode.No_such_map);
}
