using System.Collections.Concurrent;
using System.Text.RegularExpressions;

namespace Tilepath.Tests;

internal static class ReplicaTests
{
    private static readonly PathQuery Trip = new() { From = (0, 1), To = (4, 1) };
    private static readonly ShapeRequest Door = new() { Tiles = [(2, 1)] };

    public static async Task ASyncReadsEveryPage()
    {
        using var server = new Server("--history", "2000");
        RemoteMap cave = await server.Cave();
        using Replica replica = await Replica.OpenAsync(cave, new ReplicaOptions { History = 3 });
        await Toggle(cave, 1101);
        Synced synced = await replica.SyncAsync();
        Equal((1101, 1102L, null), (synced.Changes.Count, synced.Version, synced.Reloaded));
        Equal(1099, replica.Tile(new TileQuery { Version = 1099 }).Version);
        await Refused(ErrorCodes.VersionGone, Now(() => replica.Tile(new TileQuery { Version = 1098 })));
    }

    public static async Task ItReloadsWhenChangesCannotLeadOn()
    {
        using var server = new Server("--history", "2");
        RemoteMap cave = await server.Cave();
        using Replica replica = await Replica.OpenAsync(cave);
        await Toggle(cave, 5);
        await Reloads(replica, ErrorCodes.VersionGone);
        await cave.PutAsync(new MapSource { Width = 9, Height = 9 });
        await Reloads(replica, ErrorCodes.VersionGone);
        await cave.DeleteAsync();
        await Refused(ErrorCodes.NoSuchMap, () => replica.SyncAsync());
        Equal(QueryStatus.Found, replica.Path(Trip).Status);
        await server.Cave();
        await Reloads(replica, ErrorCodes.VersionAhead);
        await cave.DeleteAsync();
        await cave.PutAsync(new MapSource { Width = 7, Height = 7 });
        await Reloads(replica, ErrorCodes.HashMismatch);
    }

    public static async Task AVersionWithTheWrongHashIsNeverShown()
    {
        using var server = new Server();
        RemoteMap cave = await server.Cave();
        using var proxy = new Proxy { Rewrite = (_, reply) => reply.Replace("[[2,1]]", "[[2,0]]") };
        using TilepathClient client = proxy.Client(server);
        using Replica replica = await Replica.OpenAsync(client.Map("cave"));
        await cave.CarveAsync(Door);
        await Reloads(replica, ErrorCodes.HashMismatch);

        string good = replica.Hash;
        proxy.Rewrite = (_, reply) => reply.Replace("[[2,1]]", "[[0,0]]").Replace("..#..", "#.#..");
        await cave.FillAsync(Door);
        await Refused(ErrorCodes.HashMismatch, () => replica.SyncAsync());
        Equal(good, replica.Hash);
    }

    public static async Task AnotherEngineIsNoticed()
    {
        using var server = new Server();
        await server.Cave();
        using var proxy = new Proxy();
        using TilepathClient client = proxy.Client(server);
        using Replica replica = await Replica.OpenAsync(client.Map("cave"));
        proxy.Rewrite = (_, reply) => Regex.Replace(reply, "\"engine\":\\d+", "\"engine\":999");
        await Refused(ErrorCodes.EngineMismatch, () => replica.SyncAsync());
        await Refused(ErrorCodes.EngineMismatch, () => replica.FollowAsync(new FollowOptions { WaitSeconds = 60 }));
        await Refused(ErrorCodes.EngineMismatch, () => Replica.OpenAsync(client.Map("cave")));
        using Replica tolerant = await Replica.OpenAsync(client.Map("cave"), new ReplicaOptions { AnyEngine = true });
        Equal(replica.Hash, tolerant.Hash);
    }

    public static async Task FollowingWaitsAndOutlivesARestart()
    {
        using var server = new Server();
        RemoteMap cave = await server.Cave();
        using var proxy = new Proxy();
        using TilepathClient client = proxy.Client(server);
        using Replica replica = await Replica.OpenAsync(client.Map("cave"));
        ConcurrentQueue<Synced> news = new();
        ConcurrentQueue<Exception> errors = new();
        Task following = replica.FollowAsync(new FollowOptions
        {
            WaitSeconds = 60,
            OnChange = news.Enqueue,
            OnError = errors.Enqueue
        });
        await Task.Delay(500);
        True(!proxy.Replies.Any(reply => reply.RequestMessage!.RequestUri!.AbsolutePath.EndsWith("changes")),
            "it waits, and does not poll");
        Equal(0, (await replica.SyncAsync()).Changes.Count);
        await cave.CarveAsync(Door);
        await Eventually(() => news.Count == 1);
        Equal(QueryStatus.Found, replica.Path(Trip).Status);

        // A quick restart can fall between two requests, and then none fails.
        server.Stop();
        await Eventually(() => errors.FirstOrDefault() is TilepathException { Code: ErrorCodes.NoReply });
        server.StartAgain("--max-steps", "5000");
        await server.Cave();
        await Eventually(() => news.Count == 2);
        Equal(ErrorCodes.VersionAhead, news.Last().Reloaded);
        Equal(5000, (await Refused(ErrorCodes.OverLimit, Now(() =>
            replica.Tile(new TileQuery { MaxSteps = 5001 })))).Limit);
        replica.Dispose();
        await following;
        await Throws<ObjectDisposedException>(() => replica.SyncAsync());
    }

    public static async Task FollowingReplacesASilentConnectionAndPollsAnOldServer()
    {
        using var server = new Server();
        RemoteMap cave = await server.Cave();
        using var proxy = new Proxy();
        using TilepathClient client = proxy.Client(server);
        using Replica replica = await Replica.OpenAsync(client.Map("cave"),
            new ReplicaOptions { Timeout = TimeSpan.FromSeconds(2) });
        proxy.Intercept = (_, cancel) => Proxy.Silence(cancel);
        var errors = new ConcurrentQueue<Exception>();
        using var stop = new CancellationTokenSource();
        Task following = replica.FollowAsync(new FollowOptions { OnError = errors.Enqueue }, stop.Token);
        proxy.Intercept = (request, _) => request.RequestUri!.Query.Contains("wait=")
            ? Proxy.Reply(422, """{"error": {"code": "invalid_field", "field": "wait", "message": "unknown"}}""")
            : null;
        await Eventually(() => errors.FirstOrDefault() is TilepathException { Code: ErrorCodes.NoReply });
        await cave.CarveAsync(Door);
        await Eventually(() => replica.Version == 2);
        stop.Cancel();
        await following;
    }

    public static async Task SyncsBesideFollowingReportEachChangeOnceOnTheCallersContext()
    {
        using var server = new Server();
        RemoteMap cave = await server.Cave();
        using Replica replica = await Replica.OpenAsync(cave);
        var seen = new ConcurrentBag<long>();
        void Note(Synced synced) => synced.Changes.ToList().ForEach(change => seen.Add(change.Version));
        TaskScheduler main = new ConcurrentExclusiveSchedulerPair().ExclusiveScheduler;
        var options = new FollowOptions
        {
            OnChange = synced =>
            {
                Equal(main, TaskScheduler.Current);
                Note(synced);
            },
        };
        Task following = Task.Factory.StartNew(() => replica.FollowAsync(options), default, default, main).Unwrap();
        Task editing = Toggle(cave, 100);
        while (!editing.IsCompleted)
        {
            Note(await replica.SyncAsync());
        }
        await cave.CarveAsync(Door);
        await Eventually(() => seen.Count >= 101 || following.IsCompleted);
        replica.Dispose();
        await following;
        True(seen.Order().SequenceEqual(Enumerable.Range(2, 101).Select(version => (long)version)));
    }

    private static async Task Toggle(RemoteMap cave, int times)
    {
        for (int i = 0; i < times; i++)
        {
            await (i % 2 == 0 ? cave.CarveAsync(Door) : cave.FillAsync(Door));
        }
    }

    private static async Task Reloads(Replica replica, string reason)
    {
        Equal(reason, (await replica.SyncAsync()).Reloaded);
        MapFacts facts = await replica.Remote.FactsAsync();
        Equal((facts.Version, facts.Hash, facts.Width), (replica.Version, replica.Hash, replica.Width));
    }
}
