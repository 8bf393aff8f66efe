using System.Collections.Generic;
using System.Globalization;
using static Tilepath.Constants;

namespace Tilepath
{
    /// <summary>The tiles and kinds that a source's rows and legend give, row by row.</summary>
    internal sealed class TileGrid
    {
        // By code point, or by number.
        private readonly Dictionary<long, (ushort Tile, byte Kind)> legend = new();

        public TileGrid(MapSource source)
        {
            bool isText = source.Rows != null;
            Refuse.If(isText && source.NumberRows != null, "rows", "beside NumberRows");
            ReadLegend(source.Legend, isText);
            Height = source.Rows?.Count ?? source.NumberRows!.Count;
            Refuse.Length(Height, 1, TP_LIMIT_SIDE, "rows");
            var cells = new List<int>();
            for (int y = 0; y < Height; y++)
            {
                IReadOnlyList<int> row = isText ? CodePoints(source.Rows![y], cells) : source.NumberRows![y];
                if (y == 0)
                {
                    Width = row?.Count ?? 0;
                    Refuse.Length(Width, 1, TP_LIMIT_SIDE, "rows[0]");
                    (Tiles, Kinds) = (new ushort[Width * Height], new byte[Width * Height]);
                }
                ReadRow(row, y, isText);
            }
        }

        public int Width { get; }

        public int Height { get; }

        public ushort[]? Tiles { get; }

        public byte[]? Kinds { get; }

        private static List<int> CodePoints(string? text, List<int> into)
        {
            into.Clear();
            for (int i = 0; i < text?.Length; i++)
            {
                bool isPair = char.IsHighSurrogate(text[i]) && char.IsSurrogatePair(text, i);
                into.Add(isPair ? char.ConvertToUtf32(text, i++) : text[i]);
            }
            return into;
        }

        private static long Key(string key, bool isText)
        {
            if (isText)
            {
                List<int> points = CodePoints(key, new List<int>());
                return points.Count == 1 ? points[0] : throw Refuse.Field(null,
                    $"a key of legend must be one Unicode code point; got \"{key}\"");
            }
            return long.TryParse(key, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out long number)
                ? number
                : throw Refuse.Field(null, $"with rows of numbers, a key of legend must be an integer; got \"{key}\"");
        }

        private void ReadLegend(IReadOnlyDictionary<string, TileProperties>? entries, bool isText)
        {
            if (isText)
            {
                (legend['.'], legend['#']) = ((0, 0), (TP_TILE_ROCK, 0));
                for (int cost = 1; cost <= 9; cost++)
                {
                    legend['0' + cost] = (TP_TILE(false, false, cost), 0);
                }
            }
            foreach (var (key, entry) in entries ?? new Dictionary<string, TileProperties>())
            {
                try
                {
                    bool solid = Refuse.Checked(entry).Solid ?? false;
                    legend[Key(key, isText)] = (TP_TILE(solid, entry.Opaque ?? solid, entry.Cost ?? 1),
                        (byte)(entry.Kind ?? 0));
                }
                catch (TilepathException refusal)
                {
                    refusal.Within($"legend.{key}");
                    throw;
                }
            }
        }

        private void ReadRow(IReadOnlyList<int>? row, int y, bool isText)
        {
            if (row?.Count != Width)
            {
                throw Refuse.Field($"rows[{y}]",
                    $"this row has {row?.Count ?? 0} tiles, but the first has {Width}; make every row the same length");
            }
            (ushort Tile, byte Kind) known = default;
            for (int x = 0, last = 0; x < Width; x++)
            {
                int cell = row[x];
                if ((x == 0 || cell != last) && !legend.TryGetValue(cell, out known))
                {
                    string shown = isText ? $"U+{cell:X4}" : $"{cell}";
                    throw Refuse.Field($"rows[{y}]", $"{shown} at x = {x} is not a tile; add it to legend");
                }
                (Tiles![(y * Width) + x], Kinds![(y * Width) + x], last) = (known.Tile, known.Kind, cell);
            }
        }
    }
}
