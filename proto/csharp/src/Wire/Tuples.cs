namespace Tilepath
{
    /// <summary>The structs that are short arrays on the wire.</summary>
    internal static class Tuples
    {
        public static Point ReadPoint(this JsonReader json) => json.EndArray(json.Open().Pair());

        public static WorldPoint ReadWorldPoint(this JsonReader json) =>
            json.EndArray(new WorldPoint(json.Open().NextLong(), json.NextLong()));

        public static IntRect ReadIntRect(this JsonReader json) =>
            json.EndArray(new IntRect(json.Open().NextInt(), json.NextInt(), json.NextInt(), json.NextInt()));

        public static WorldBox ReadWorldBox(this JsonReader json) => json.EndArray(json.Open().Box());

        public static Run ReadRun(this JsonReader json) => json.EndArray(new Run(json.Open().Pair(), json.NextInt()));

        public static FieldTile ReadFieldTile(this JsonReader json) =>
            json.EndArray(new FieldTile(json.Open().Pair(), cost: json.NextLong(), link: json.Pair()));

        public static FieldRun ReadFieldRun(this JsonReader json) =>
            json.EndArray(new FieldRun(json.Open().Pair(), json.Item().String()));

        public static FieldExit ReadFieldExit(this JsonReader json) =>
            json.EndArray(new FieldExit(json.Open().Pair(), json.Pair()));

        public static OverlapTile ReadOverlapTile(this JsonReader json) =>
            json.EndArray(new OverlapTile(json.Open().Pair(), json.Box()));

        public static TraceNode ReadTraceNode(this JsonReader json) =>
            json.EndArray(new TraceNode(json.Open().Pair(), json.NextLong(), json.NextLong()));

        public static void Write(this JsonWriter json, Point point) => json.Open(point).End(']');

        public static void Write(this JsonWriter json, WorldPoint point) =>
            json.Begin('[').Write(point.X).Write(point.Y).End(']');

        public static void Write(this JsonWriter json, IntRect rect) =>
            json.Open((rect.X, rect.Y)).Write(rect.Width).Write(rect.Height).End(']');

        public static void Write(this JsonWriter json, WorldBox box) => json.Begin('[').Box(box).End(']');

        public static void Write(this JsonWriter json, Run run) => json.Open(run.At).Write(run.Length).End(']');

        public static void Write(this JsonWriter json, FieldTile tile) =>
            json.Open(tile.At).Write(tile.Cost).Pair(tile.Link).End(']');

        public static void Write(this JsonWriter json, FieldRun run) => json.Open(run.At).Write(run.Links).End(']');

        public static void Write(this JsonWriter json, FieldExit exit) => json.Open(exit.At).Pair(exit.Link).End(']');

        public static void Write(this JsonWriter json, OverlapTile tile) =>
            json.Open(tile.At).Box(tile.Bounds).End(']');

        public static void Write(this JsonWriter json, TraceNode node) =>
            json.Open(node.At).Write(node.G).Write(node.H).End(']');

        private static JsonReader Open(this JsonReader json)
        {
            json.BeginArray();
            return json;
        }

        private static int NextInt(this JsonReader json) => json.Item().Int();

        private static long NextLong(this JsonReader json) => json.Item().Long();

        private static Point Pair(this JsonReader json) => new(json.NextInt(), json.NextInt());

        private static WorldBox Box(this JsonReader json) =>
            new(json.NextLong(), json.NextLong(), json.NextLong(), json.NextLong());

        private static JsonWriter Open(this JsonWriter json, Point first) => json.Begin('[').Pair(first);

        private static JsonWriter Pair(this JsonWriter json, Point point) => json.Write(point.X).Write(point.Y);

        private static JsonWriter Box(this JsonWriter json, WorldBox box) =>
            json.Write(box.MinX).Write(box.MinY).Write(box.MaxX).Write(box.MaxY);
    }
}
