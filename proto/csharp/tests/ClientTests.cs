using System.Globalization;
using System.Security.Cryptography;
using System.Text;

namespace Tilepath.Tests;

internal static class ClientTests
{
    private static readonly MapSource Small = new() { Width = 4, Height = 4 };
    private static readonly ShapeRequest Door = new() { Tiles = [(2, 1)] };

    public static async Task ServerRoutesAndLists()
    {
        using var server = new Server("--max-steps", "7777");
        await server.Client.HealthAsync();
        Equal(7777, (await server.Client.AboutAsync()).Limits.MaxSteps);
        True((await server.Client.MetricsAsync()).Contains("# TYPE"));
        True(JsonNode.Parse(await server.Client.OpenApiAsync())!["paths"] != null);
        await server.Cave();
        for (int i = 0; i < 130; i++)
        {
            await server.Client.Map($"match-{i:D3}").PutAsync(new MapSource { CopyOf = "cave", IdleSeconds = 600 });
        }
        MapFacts[] matches = [.. server.Client.MapsAsync("match-").ToBlockingEnumerable()];
        Equal((130, "match-129", (int?)600), (matches.Length, matches[^1].Name, matches[^1].IdleSeconds));
        Equal("match-000", (await server.Client.ListAsync(new ListRequest { Limit = 2 })).Next);
    }

    public static async Task PreconditionsGuardEveryWrite()
    {
        using var server = new Server();
        RemoteMap cave = await server.Cave();
        var first = Precondition.IfMatch((await cave.FactsAsync()).Hash);
        await Refused(ErrorCodes.MapExists, () => cave.PutAsync(Small, Precondition.IfAbsent));
        Edited edited = await cave.CarveAsync(Door, first);
        await Refused(ErrorCodes.PreconditionFailed, () => cave.FillAsync(Door, first));
        await Refused(ErrorCodes.PreconditionFailed, () => cave.DeleteAsync(first));
        await cave.DeleteAsync(Precondition.IfMatch(edited.Hash));
        await Refused(ErrorCodes.PreconditionFailed, () => cave.PutAsync(Small, Precondition.IfExists));
        Equal(404, (await Refused(ErrorCodes.NoSuchMap, () => cave.FactsAsync())).Status);
    }

    public static async Task FilesAreUploadedAsTheyAre()
    {
        using var server = new Server();
        RemoteMap map = server.Client.Map("m");
        using var csv = new MemoryStream("\uFEFF0,1,-1\r\n4294967295,0,0\r\n"u8.ToArray());
        var options = new ImportOptions
        {
            Format = MapFormat.Csv,
            Solid = [1, uint.MaxValue],
            Origin = (-8, 4),
            TileSize = 16,
            IdleSeconds = 9
        };
        MapFacts facts = await map.ImportAsync(csv, options);
        Equal((new Point(-8, 4), 16, (int?)9), (facts.Origin, facts.TileSize, facts.IdleSeconds));
        Equal(".#. #..", string.Join(' ', (await map.ExportAsync()).Rows!));

        const string Layer = "Wände & Türen+1";
        string tiled = $$"""{"orientation": "orthogonal", "width": 2, "height": 1, "layers": [{"type": "tilelayer", "name": "{{Layer}}", "width": 2, "height": 1, "data": [0, 1]}]}""";
        await map.ImportAsync(Encoding.UTF8.GetBytes(tiled),
            new ImportOptions { Format = MapFormat.Tiled, SolidLayer = Layer });
        Equal(".#", (await map.ExportAsync()).Rows![0]);
        await Refused(ErrorCodes.BadMapFile, () =>
            map.ImportAsync("..\n."u8.ToArray(), new ImportOptions { Format = MapFormat.Text }));
    }

    public static async Task TextAndNumbersSurviveAnyCulture()
    {
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        culture.NumberFormat.NegativeSign = "−";
        CultureInfo.CurrentCulture = culture;
        using var server = new Server();
        string[] glyphs = ["\"", "\\", "\t", "é", "🌊"];
        var source = new MapSource
        {
            Rows = [string.Concat(glyphs)],
            Origin = (-5, -5),
            Legend = glyphs.ToDictionary(glyph => glyph, glyph => new TileProperties { Kind = glyph[0] % 64 }),
        };
        using LocalMap local = LocalMap.Create(source);
        Equal(local.Hash, (await server.Client.Map("m").PutAsync(source)).Hash);
        var refusal = await Refused(ErrorCodes.InvalidField, () =>
            server.Client.Map("m").PathAsync(new() { To = (1, 0), Profile = "\"🌊\\" }));
        True(refusal.Message.Contains("\"🌊\\"));
        Equal("name", (await Refused(ErrorCodes.InvalidField, () => server.Client.Map("a/b?c").FactsAsync())).Field);
        await Refused(ErrorCodes.InvalidField, Now(() => server.Client.Map("..")));
    }

    public static async Task LargeBodiesArePackedBothWays()
    {
        using var server = new Server();
        using var proxy = new Proxy();
        using TilepathClient client = proxy.Client(server);
        string[] rows = [.. Enumerable.Repeat(new string('.', 399) + "#", 400)];
        await client.Map("m").PutAsync(new MapSource { Rows = rows });
        True((await client.Map("m").ExportAsync()).Rows!.SequenceEqual(rows));
        True(proxy.Replies.First().RequestMessage!.Content!.Headers.ContentEncoding.Contains("gzip"));
        True(proxy.Replies.Last().Content.Headers.ContentEncoding.Contains("gzip"));
    }

    public static async Task AWaitEndsWithAChangeOrACancellation()
    {
        using var server = new Server();
        RemoteMap cave = await server.Cave();
        using var cancel = new CancellationTokenSource(100);
        await Throws<OperationCanceledException>(() => cave.ChangesAsync(new() { Since = 1, Wait = 60 }, cancel.Token));
        Task<ChangesPage> waiting = cave.ChangesAsync(new() { Since = 1, Wait = 60 });
        await Task.Delay(100);
        True(!waiting.IsCompleted);
        await cave.CarveAsync(Door);
        Equal(EditOp.Carve, (await waiting).Changes.Single().Edits.Single().Op);
    }

    public static async Task ATokenIsRenewed()
    {
        const string Key = "a key for this test alone, of 32 bytes or more";
        using var shell = new Shell();
        using var server = new Server("--signing-key-file", shell.Write("key", Key));
        long expiry = 1;
        using var client = new TilepathClient(server.Url,
            new ClientOptions
            {
                TokenProvider = _ =>
            Task.FromResult(Sign(Key, expiry))
            });
        await Refused(ErrorCodes.Unauthorized, () => client.Map("m").PutAsync(Small));
        expiry = DateTimeOffset.UtcNow.ToUnixTimeSeconds() + 600;
        await client.Map("m").PutAsync(Small);
        await Refused(ErrorCodes.Forbidden, () => client.Map("m").CarveAsync(Door));

        using var fixedToken = new TilepathClient(server.Url, new ClientOptions { Token = Sign(Key, expiry) + "\r\n" });
        using Replica replica = await Replica.OpenAsync(fixedToken.Map("m"));
        Equal(4, replica.Width);

        using var stuck = new TilepathClient(server.Url,
            new ClientOptions
            {
                TokenProvider = _ =>
            new TaskCompletionSource<string>().Task
            });
        using var cancel = new CancellationTokenSource(20);
        await Throws<OperationCanceledException>(() => stuck.AboutAsync(cancel.Token));
    }

    public static async Task FailuresOutsideTheApiHaveCodes()
    {
        using var server = new Server();
        using var proxy = new Proxy();
        using TilepathClient client = proxy.Client(server);
        const string Edited =
            """{"later": [{"a": [1.5e3, null, "\u00e9"]}], "changed": 1, "version": 2, "hash": "0"}""";
        string[] foreign = ["<html>",
            "{}",
            Edited + "x",
            "{\"a\":" + new string('[', 100_000),
            .. Enumerable.Range(0, Edited.Length).Select(end => Edited[..end])];
        foreach (var (status, text) in foreign.Select(text => (200, text)).Append((502, "Bad Gateway")))
        {
            proxy.Intercept = (_, _) => Proxy.Reply(status, text);
            Equal(status, (await Refused(ErrorCodes.BadReply, () => client.Map("m").CarveAsync(Door))).Status);
        }
        proxy.Intercept = (_, _) => Proxy.Reply(200, Edited);
        Equal(2, (await client.Map("m").CarveAsync(Door)).Version);

        proxy.Intercept = async (_, _) =>
        {
            HttpResponseMessage reply = await Proxy.Reply(503, """{"error": {"code": "busy", "message": "later"}}""");
            reply.Headers.Add("Retry-After", "3");
            return reply;
        };
        Equal(TimeSpan.FromSeconds(3), (await Refused(ErrorCodes.Busy, () => client.HealthAsync())).RetryAfter);
        proxy.Intercept = (_, cancel) => Proxy.Silence(cancel);
        using var impatient = new TilepathClient(server.Url,
            new ClientOptions { Handler = proxy, Timeout = TimeSpan.FromMilliseconds(100) });
        await Refused(ErrorCodes.NoReply, () => impatient.HealthAsync());
        server.Stop();
        await Refused(ErrorCodes.NoReply, () => server.Client.HealthAsync());
        await Throws<ArgumentException>(Now(() => new TilepathClient("localhost:8080")));
    }

    private static string Sign(string key, long expiry)
    {
        static string Encode(byte[] bytes) =>
            Convert.ToBase64String(bytes).TrimEnd('=').Replace('+', '-').Replace('/', '_');
        string claims = $$"""{"exp": {{expiry}}, "maps": ["m"], "may": ["manage", "query", "read"]}""";
        string signed = Encode("""{"alg": "HS256"}"""u8.ToArray()) + "." + Encode(Encoding.UTF8.GetBytes(claims));
        return signed + "." + Encode(HMACSHA256.HashData(Encoding.UTF8.GetBytes(key), Encoding.UTF8.GetBytes(signed)));
    }
}
