namespace Tilepath.Tests;

/// <summary>A replica and a fork against the real server.</summary>
internal static class AgreementTests
{
    public static async Task SeededRequestsGetTheSameAnswersAndRefusals()
    {
        using var server = new Server("--max-steps", "5000");
        RemoteMap remote = server.Client.Map("m");
        var outcomes = new HashSet<string>();
        for (int seed = 1; seed <= 4; seed++)
        {
            var workload = new Workload(seed);
            await remote.PutAsync(Routes.Typed<MapSource>(workload.Map()));
            using Replica replica = await Replica.OpenAsync(remote);
            using LocalMap fork = replica.Fork();
            long first = replica.Version;
            for (int round = 0; round < 100; round++)
            {
                string edit = workload.Pick([.. Routes.Edits, "edits", "edits"]);
                await Agree(remote, fork, edit, workload.Request(edit));
                Equal(null, (await replica.SyncAsync()).Reloaded);
                foreach (string route in (string[])[.. Workload.Queries, "path", "path", "batch"])
                {
                    JsonObject request = workload.Request(route);
                    if (round % 5 == 0)
                    {
                        request["version"] = Math.Max(first, replica.Version - workload.Pick(0, 1, 9));
                    }
                    outcomes.Add($"{route} {await Agree(remote, replica, route, request)}");
                }
            }
            Equal((await remote.ExportAsync()).ToString(), replica.Export().ToString());
        }
        string[] expected = ["path found",
            "path unreachable",
            "path exhausted",
            "path invalid_field",
            "verify valid",
            "verify invalid",
            "fov exhausted",
            "crowd complete"];
        Equal("", string.Join(", ", expected.Except(outcomes)));
    }

    // So a field that the API gains fails here until the comparison above covers it.
    public static void TheWorkloadHasEveryFieldOfEveryQuery()
    {
        var workload = new Workload(1);
        foreach (string route in Workload.Queries)
        {
            var used = Enumerable.Range(0, 500).SelectMany(_ => workload.Request(route)).Select(field =>
                field.Key.Replace("_", ""));
            var fields = typeof(Query).Assembly.GetType($"Tilepath.{route}Query", true, true)!.GetProperties()
                .Where(field => field.DeclaringType != typeof(Query)).Select(field => field.Name);
            Equal("", string.Join(", ", fields.Except(used, StringComparer.OrdinalIgnoreCase)),
                $"what {route} leaves out");
        }
    }

    public static async Task FieldsThatDoNotGoTogetherAreRefusedAlike()
    {
        using var server = new Server("--max-steps", "5000");
        RemoteMap remote = await server.Cave();
        using Replica replica = await Replica.OpenAsync(remote);
        using LocalMap fork = replica.Fork();
        foreach (string line in File.ReadLines("proto/csharp/tests/refused.txt"))
        {
            string[] parts = line.Split(' ', 3);
            Equal(parts[0], await Agree(remote, fork, parts[1], JsonNode.Parse(parts[2])!), line);
        }
    }

    /// <summary>Gives the status or the code that both had.</summary>
    private static async Task<string?> Agree(RemoteMap remote, MapView local, string route, JsonNode request)
    {
        string served = await Outcome(() => Routes.Remote(remote, route, request));
        Equal(served, await Outcome(() => Task.FromResult(Routes.Local(local, route, request))),
            $"{route} {request.ToJsonString()}");
        return served[0] == '{' ? (string?)JsonNode.Parse(served)!["status"] : served.Split(' ')[0];
    }

    private static async Task<string> Outcome(Func<Task<WireObject>> call)
    {
        try
        {
            return (await call()).ToString();
        }
        catch (TilepathException refusal)
        {
            return $"{refusal.Code} {refusal.Status} {refusal.Field} {refusal.Limit} {refusal.Version} {refusal.Hash}";
        }
    }
}
