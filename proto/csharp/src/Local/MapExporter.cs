using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using static Tilepath.Constants;
using static Tilepath.Library;

namespace Tilepath
{
    /// <summary>A native map as a source that makes it again. It mirrors proto/codec/export.c.</summary>
    internal sealed unsafe class MapExporter
    {
        private readonly Dictionary<(int Tile, int Kind), string> glyphs =
            new() { [(0, 0)] = ".", [(TP_TILE_ROCK, 0)] = "#" };
        private readonly Dictionary<string, TileProperties> legend = new();

        private MapExporter()
        {
            for (int cost = 2; cost <= 9; cost++)
            {
                glyphs[(TP_TILE(false, false, cost), 0)] = ((char)('0' + cost)).ToString();
            }
        }

        public static MapSource Export(Snapshot snapshot)
        {
            var exporter = new MapExporter();
            return new MapSource
            {
                TileSize = snapshot.Facts.tile_size,
                Origin = snapshot.Facts.origin,
                Rows = exporter.Rows(snapshot.Map, snapshot.Facts.width, snapshot.Facts.height),
                Legend = exporter.legend.Count > 0 ? exporter.legend : null,
                Profiles = Profiles(snapshot.Map),
                Portals = Portals(snapshot.Map),
            };
        }

        public static Dictionary<string, Profile>? Profiles(IntPtr map)
        {
            var named = new Dictionary<string, Profile>();
            tp_profile* profiles = tp_map_profiles(map, out uint count);
            for (tp_profile* profile = profiles; profile < profiles + count; profile++)
            {
                var kinds = new Dictionary<int, int>();
                for (int kind = 0; kind <= TP_LIMIT_KIND; kind++)
                {
                    if (profile->kind_factors[kind] != 1)
                    {
                        kinds[kind] = profile->kind_factors[kind];
                    }
                }
                named[Marshal.PtrToStringAnsi((IntPtr)profile->name)] = new Profile
                {
                    Kinds = kinds.Count > 0 ? kinds : null,
                    Size = profile->size != 1 ? profile->size : null,
                    SolidFactor = profile->solid_factor != 0 ? profile->solid_factor : null,
                };
            }
            return count > 0 ? named : null;
        }

        private static Portal[]? Portals(IntPtr map)
        {
            tp_portal* native = tp_map_portals(map, out uint count);
            var portals = new Portal[count];
            for (int i = 0; i < count; i++)
            {
                portals[i] = new Portal { From = native[i].from, To = native[i].to, Cost = native[i].cost };
            }
            return count > 0 ? portals : null;
        }

        // Letters, then two long runs of ideographs, in which none combines or is blank.
        private static string LegendGlyph(int index)
        {
            const string Letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
            const int FirstRun = 0x4E00, FirstRunEnd = 0xA000, SecondRun = 0x20000;
            int code = index < Letters.Length ? Letters[index] : FirstRun + index;
            return char.ConvertFromUtf32(code < FirstRunEnd ? code : code - FirstRunEnd + SecondRun);
        }

        private string[] Rows(IntPtr map, int width, int height)
        {
            ushort* tiles = stackalloc ushort[width];
            byte* kinds = stackalloc byte[width];
            var rows = new string[height];
            var row = new StringBuilder(width);
            for (int y = 0; y < height; y++)
            {
                Check(tp_map_read(map, new IntRect(0, y, width, 1), tiles));
                Check(tp_map_read_kinds(map, new IntRect(0, y, width, 1), kinds));
                row.Clear();
                for (int x = 0; x < width; x++)
                {
                    row.Append(Glyph(tiles[x], kinds[x]));
                }
                rows[y] = row.ToString();
            }
            return rows;
        }

        private string Glyph(int tile, int kind)
        {
            if (!glyphs.TryGetValue((tile, kind), out string glyph))
            {
                glyph = glyphs[(tile, kind)] = LegendGlyph(legend.Count);
                legend[glyph] = new TileProperties
                {
                    Solid = (tile & TP_TILE_SOLID) != 0,
                    Opaque = (tile & TP_TILE_OPAQUE) != 0,
                    Cost = TP_TILE_COST(tile),
                    Kind = kind == 0 ? null : kind,
                };
            }
            return glyph;
        }
    }
}
