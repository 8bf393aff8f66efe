using System.Collections.Concurrent;

namespace Tilepath.Tests;

internal static class LocalMapTests
{
    private static readonly ShapeRequest Wall = new() { Rect = new IntRect(30, 0, 1, 100) };
    private static readonly PathQuery Trip = new() { From = (0, 0), To = (60, 60) };

    public static void AWarmPathQueryAllocatesNothing()
    {
        using LocalMap map = LocalMap.Create(Routes.Typed<MapSource>(new Workload(1).Map()));
        var random = new Random(1);
        PathQuery[] queries =
        [
            new(),
            new()
            {
                Smooth = true,
                Profile = "foot",
                Blocked = new List<Point> { (3, 3) },
                IfHash = map.Hash,
                Diagonal = Diagonal.Loose
            },
            new() { Within = 2, Avoid = new[] { new AvoidArea { Center = (9, 9), Radius = 4, Add = 9 } } },
        ];
        Point[] places = [.. Enumerable.Range(0, 300).Select(_ => new Point(random.Next(70), random.Next(20)))];
        var result = new PathResult();
        int Ask()
        {
            int found = 0;
            for (int i = 1; i < places.Length; i++)
            {
                PathQuery query = queries[i % queries.Length];
                (query.From, query.To) = (places[i - 1], places[i]);
                found += map.Path(query, result).Status == QueryStatus.Found ? 1 : 0;
            }
            return found;
        }
        Ask();
        long before = GC.GetAllocatedBytesForCurrentThread();
        int found = Ask();
        Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
        True(found is > 50 and < 299);
    }

    public static void AReusedResultHoldsNothingOfTheLast()
    {
        var workload = new Workload(2);
        using LocalMap map = LocalMap.Create(Routes.Typed<MapSource>(workload.Map()));
        map.Edits(new EditsRequest { Edits = [new Edit { Op = EditOp.Connect, From = (5, 5), To = (60, 9) }] });
        var reused = new PathResult();
        int compared = 0;
        for (int i = 0; i < 300; i++)
        {
            var query = Routes.Typed<PathQuery>(workload.Request("path"));
            try
            {
                Equal(map.Path(query).ToString(), map.Path(query, reused).ToString());
                compared++;
            }
            catch (TilepathException)
            {
            }
        }
        True(compared > 250);
    }

    public static async Task AForkIsApartAndOutlivesItsMap()
    {
        LocalMap map = Open();
        using LocalMap fork = map.Fork();
        fork.Fill(Wall);
        PathResult kept = map.Path(Trip);
        map.Dispose();
        map.Dispose();
        Equal(QueryStatus.Unreachable, fork.Path(Trip).Status);
        Equal(QueryStatus.Found, fork.Path(new PathQuery { From = (1, 0), To = Trip.To, Version = 1 }).Status);
        Equal(new Point(0, 0), kept.Path![0]);
        await Throws<ObjectDisposedException>(Now(() => map.Path(Trip)));
        await Throws<ObjectDisposedException>(Now(() => map.Fill(Wall)));
        await Throws<ObjectDisposedException>(Now(map.Fork));
    }

    public static async Task HistoryIsBoundedByBytes()
    {
        using LocalMap map = Open(new LocalMapOptions { HistoryBytes = 200_000 });
        for (int cost = 2; cost <= 100; cost++)
        {
            map.Paint(new PaintRequest { Center = (50, 50), Radius = 40, Cost = cost });
        }
        Equal(99, map.Tile(new TileQuery { At = (50, 50), Version = 99 }).Cost);
        await Refused(ErrorCodes.VersionGone, Now(() => map.Tile(new TileQuery { Version = 50 })));
    }

    public static async Task ThreadsMayQueryEditAndDisposeAtOnce()
    {
        LocalMap map = Open(new LocalMapOptions { History = 0 });
        var answers = new ConcurrentDictionary<long, QueryStatus>();
        Task Repeat(Action action) => Task.Factory.StartNew(() =>
        {
            while (true)
            {
                action();
            }
        }, TaskCreationOptions.LongRunning);
        void Ask(MapView view)
        {
            PathResult result = view.Path(Trip);
            answers[result.Version] = result.Status;
        }
        Task[] threads =
        [
            Repeat(() => Ask(map)),
            Repeat(() => Ask(map.Fork())),
            Repeat(() => _ = map.Version % 2 == 1 ? map.Fill(Wall) : map.Carve(Wall)),
        ];
        await Eventually(() => answers.Count > 30);
        GC.Collect();
        map.Dispose();
        foreach (Task thread in threads)
        {
            await Throws<ObjectDisposedException>(() => thread);
        }
        GC.Collect();
        GC.WaitForPendingFinalizers();
        True(answers.All(answer =>
            answer.Value == (answer.Key % 2 == 1 ? QueryStatus.Found : QueryStatus.Unreachable)));
    }

    public static async Task BadInputIsRefusedByName()
    {
        (string, MapSource)[] sources =
        [
            ("width", new()),
            ("rows[1]", new() { Rows = ["..", "."] }),
            ("rows[0]", new() { Rows = ["?"] }),
            ("rows[0]", new() { Rows = [null!] }),
            ("rows[1]", new()
            {
                NumberRows = [[0], [7]],
                Legend = new Dictionary<string, TileProperties> { ["0"] = new() }
            }),
            ("legend.ab", new() { Rows = ["."], Legend = new Dictionary<string, TileProperties> { ["ab"] = new() } }),
            ("profiles.a b", new() { Rows = ["."], Profiles = new Dictionary<string, Profile> { ["a b"] = new() } }),
            ("profiles.a.kinds.64", new()
            {
                Rows = ["."],
                Profiles = new Dictionary<string, Profile> { ["a"] = new() { Kinds = new Dictionary<int, int> { [64] = 1 } } }
            }),
            ("portals[0].to", new() { Rows = ["..."], Portals = [new Portal { To = (3, 0) }] }),
            ("tile_size", new() { Rows = ["..."], TileSize = 500_000_000 }),
        ];
        foreach (var (field, source) in sources)
        {
            Equal(field, (await Refused(ErrorCodes.InvalidField, Now(() => LocalMap.Create(source)))).Field);
        }
        using LocalMap map = Open();
        Equal("diagonal", (await Refused(ErrorCodes.InvalidField, Now(() =>
            map.Path(new() { To = (1, 1), Diagonal = (Diagonal)9 })))).Field);
        Equal("units[0]",
            (await Refused(ErrorCodes.InvalidField, Now(() => map.Crowd(new() { Units = [null!] })))).Field);
        Equal("sources",
            (await Refused(ErrorCodes.InvalidField, Now(() => map.Field(new() { Sources = null! })))).Field);
    }

    private static LocalMap Open(LocalMapOptions? options = null) =>
        LocalMap.Create(new MapSource { Width = 100, Height = 100 }, options);
}
