namespace Tilepath.Tests;

internal static class LevelTests
{
    private const string Level = """
        <map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16">
          <tileset firstgid="1" source="../art/ground.tsx"/>
          <layer name="Ground" width="4" height="1"><data encoding="csv">1,2,3,4</data></layer>
        </map>
        """;

    private const string Tileset = """
        <tileset name="ground" tilewidth="16" tileheight="16" tilecount="4">
          <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
          <tile id="2"><properties><property name="depth" type="float" value="0.5"/></properties></tile>
          <tile id="3"><properties><property name="ground" value="mud"/></properties></tile>
        </tileset>
        """;

    public static async Task ALevelIsReadByRules()
    {
        using var server = new Server();
        RemoteMap map = server.Client.Map("m");
        var source = new MapSource
        {
            Format = MapFormat.Tiled,
            File = Level,
            Tilesets = new Dictionary<string, string> { ["ground.tsx"] = Tileset },
            Rules = [],
        };
        LevelContents contents = (await Refused(ErrorCodes.BadMapFile, () => map.PutAsync(source))).Contents!;
        Equal(("Ground", "ground.tsx"), (contents.Layers.Single().Name, contents.Tilesets.Single().File));
        Equal("mud", contents.Properties.Single(property => property.Name == "ground").Values.Single().Value);

        source.Rules =
        [
            new LevelRule { Layer = "Gr*", OtherThan = [1], Set = new() { Cost = 2 } },
            new LevelRule { Property = "collides", EqualTo = true, Set = new() { Solid = true } },
            new LevelRule { Property = "depth", EqualTo = 0.5, Set = new() { Cost = 5 } },
            new LevelRule { Property = "ground", EqualTo = "mud", Set = new() { Cost = 9 } },
        ];
        Equal("3 1 1 1", string.Join(' ', (await map.PutAsync(source)).Matched!));
        Equal("2#59", (await map.ExportAsync()).Rows!.Single());
    }

    public static async Task RowsOfNumbersMakeTheSameMapLocally()
    {
        using var server = new Server();
        var source = new MapSource
        {
            NumberRows = [[0, -1], [7, 0]],
            Legend = new Dictionary<string,
                TileProperties>
            { ["0"] = new(), ["-1"] = new() { Solid = true }, ["7"] = new() { Kind = 3 } },
        };
        using LocalMap local = LocalMap.Create(source);
        Equal((await server.Client.Map("m").PutAsync(source)).Hash, local.Hash);
    }
}
