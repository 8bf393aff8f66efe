using System.Text;
using System.Web;

namespace Tilepath.Tests;

/// <summary>Plays proto/scenes through the client, a replica that follows its writes, and a local map.</summary>
internal static class SceneTests
{
    public static async Task EverySceneHolds()
    {
        using var server = new Server();
        int played = 0;
        foreach (string line in Directory.GetFiles("proto/scenes", "*.jsonl").SelectMany(File.ReadLines))
        {
            JsonNode scene = JsonNode.Parse(line)!;
            var maps = new Dictionary<string, (Replica Replica, LocalMap Local)>();
            foreach (JsonNode? call in scene["calls"]!.AsArray())
            {
                await foreach (WireObject reply in Play(server.Client, maps, call!))
                {
                    True(Holds(call!["expect"] ?? new JsonObject(), JsonNode.Parse(reply.ToString())),
                        $"{scene["name"]}: {call.ToJsonString()} gave {reply}");
                }
                played++;
            }
            foreach (var (replica, local) in maps.Values)
            {
                await replica.Remote.DeleteAsync();
                replica.Dispose();
                local.Dispose();
            }
        }
        True(played > 4000);
    }

    private static async IAsyncEnumerable<WireObject> Play(TilepathClient client,
        Dictionary<string, (Replica, LocalMap)> maps, JsonNode call)
    {
        var url = new Uri(new Uri("http://scene"), (string)call["url"]!);
        RemoteMap remote = client.Map(url.Segments[3].TrimEnd('/'));
        JsonNode body = call["body"]!;
        if ((string?)call["method"] == "PUT")
        {
            MapFacts facts = await Put(remote, url, body);
            Replica opened = await Replica.OpenAsync(remote);
            // Only the server reads files.
            bool isFile = url.Query != "" || body["file"] != null;
            LocalMap made = isFile
                ? opened.Fork()
                : LocalMap.Create(Routes.Typed<MapSource>(body), new() { Version = facts.Version });
            Equal(facts.Hash, made.Hash);
            maps[remote.Name] = (opened, made);
            yield return facts;
            yield break;
        }
        string route = url.Segments[4];
        var (replica, local) = maps[remote.Name];
        yield return await Routes.Remote(remote, route, body);
        yield return Routes.Local(local, route, body);
        if (Routes.Edits.Contains(route))
        {
            Equal(null, (await replica.SyncAsync()).Reloaded);
        }
        else
        {
            yield return Routes.Local(replica, route, body);
        }
    }

    private static Task<MapFacts> Put(RemoteMap remote, Uri url, JsonNode body)
    {
        var given = HttpUtility.ParseQueryString(url.Query);
        var options = new JsonObject(given.AllKeys.Select(key => KeyValuePair.Create(key!, (JsonNode?)given[key])));
        return options.Count == 0
            ? remote.PutAsync(Routes.Typed<MapSource>(body))
            : remote.ImportAsync(Encoding.UTF8.GetBytes((string)body!), Routes.Typed<ImportOptions>(options));
    }

    private static bool Holds(JsonNode? expected, JsonNode? actual) => (expected, actual) switch
    {
        (JsonObject fields, JsonObject reply) => fields.All(field => Holds(field.Value, reply[field.Key])),
        (JsonArray items, JsonArray list) => items.Count == list.Count && items.Zip(list, Holds).All(holds => holds),
        _ => JsonNode.DeepEquals(expected, actual),
    };
}
