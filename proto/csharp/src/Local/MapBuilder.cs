using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using static Tilepath.Constants;
using static Tilepath.Library;

namespace Tilepath
{
    /// <summary>Makes a native map from a size or from rows.</summary>
    internal static unsafe class MapBuilder
    {
        public static Snapshot Build(MapSource source, long version)
        {
            bool hasRows = source.Rows != null || source.NumberRows != null;
            CheckForm(source, hasRows);
            TileGrid? grid = hasRows ? new TileGrid(source) : null;
            tp_map_options options = tp_map_defaults();
            options.width = grid?.Width ?? source.Width ?? 0;
            options.height = grid?.Height ?? source.Height ?? 0;
            options.fill = TP_TILE(source.Solid == true, source.Solid == true, 1);
            options.tile_size = source.TileSize ?? options.tile_size;
            options.origin = Coordinates.Of(CoordinateSpace.World).Check(source.Origin ?? default, "origin");
            if (Math.Max(options.origin.X + ((long)options.width * options.tile_size),
                options.origin.Y + ((long)options.height * options.tile_size)) > TP_LIMIT_WORLD_COORDINATE)
            {
                throw Refuse.Field("tile_size",
                    $"the map must end within {TP_LIMIT_WORLD_COORDINATE} world units; lower tile_size or origin");
            }

            using Workspace workspace = Workspace.Borrow();
            tp_map_extras extras = default;
            extras.profiles = Profiles(workspace, source.Profiles, out extras.profile_count);
            extras.portals = Portals(workspace, source.Portals, options, out extras.portal_count);
            fixed (ushort* tiles = grid?.Tiles)
            fixed (byte* kinds = grid?.Kinds)
            {
                options.tiles = tiles;
                options.extras = &extras;
                extras.kinds = kinds;
                Check(tp_map_create(&options, null, out IntPtr map));
                return new Snapshot(map, version);
            }
        }

        private static void CheckForm(MapSource source, bool hasRows)
        {
            source.CheckRanges();
            Refuse.If(source.CopyOf != null, "copy_of", "to a local map, which Fork copies");
            Refuse.If(source.Format != null || source.File != null || source.Rules != null, "format",
                "to a local map, as only the server reads levels");
            Refuse.If(source.Version != null, "version", "without copy_of");
            Refuse.If(hasRows && source.Width != null, "width", "beside rows");
            Refuse.If(hasRows && source.Height != null, "height", "beside rows");
            Refuse.If(hasRows && source.Solid != null, "solid", "beside rows");
            Refuse.If(!hasRows && source.Legend != null, "legend", "without rows");
            Refuse.Missing(!hasRows && source.Width == null, "width", "unless rows is given");
            Refuse.Missing(!hasRows && source.Height == null, "height", "unless rows is given");
        }

        private static tp_profile* Profiles(Workspace workspace, IReadOnlyDictionary<string, Profile>? given,
            out uint count)
        {
            KeyValuePair<string, Profile>[] named = given?.ToArray() ?? Array.Empty<KeyValuePair<string, Profile>>();
            Refuse.Length(named.Length, 0, TP_LIMIT_PROFILES, "profiles");
            count = (uint)named.Length;
            tp_profile* profiles = workspace.Allocate<tp_profile>(named.Length);
            for (int i = 0; i < named.Length; i++)
            {
                try
                {
                    Profile profile = Refuse.Checked(named[i].Value);
                    profiles[i] = tp_profile_defaults();
                    profiles[i].name = Name(workspace, named[i].Key);
                    profiles[i].size = profile.Size ?? profiles[i].size;
                    profiles[i].solid_factor = profile.SolidFactor ?? profiles[i].solid_factor;
                    foreach (var (kind, factor) in profile.Kinds ?? new Dictionary<int, int>())
                    {
                        Refuse.Outside(kind, 0, TP_LIMIT_KIND, $"kinds.{kind}");
                        Refuse.Outside(factor, 0, byte.MaxValue, $"kinds.{kind}");
                        profiles[i].kind_factors[kind] = (byte)factor;
                    }
                }
                catch (TilepathException refusal)
                {
                    refusal.Within($"profiles.{named[i].Key}");
                    throw;
                }
            }
            return profiles;
        }

        private static byte* Name(Workspace workspace, string name)
        {
            if (name.Length is 0 or > TP_LIMIT_PROFILE_NAME || !char.IsLetterOrDigit(name[0]) ||
                !name.All(letter => letter is '_' or '.' or '-' || (letter < 128 && char.IsLetterOrDigit(letter))))
            {
                throw Refuse.Field(null, $"a profile's name must be 1 to {TP_LIMIT_PROFILE_NAME} of " +
                    "A-Z a-z 0-9 _ . -, and begin with a letter or digit");
            }
            byte* text = workspace.Allocate<byte>(name.Length + 1);
            Encoding.ASCII.GetBytes(name, new Span<byte>(text, name.Length));
            return text;
        }

        private static tp_portal* Portals(Workspace workspace, IReadOnlyList<Portal>? list, in tp_map_options map,
            out uint count)
        {
            count = (uint)(list?.Count ?? 0);
            tp_portal* portals = workspace.Allocate<tp_portal>((int)count);
            var ends = new HashSet<(Point, Point)>();
            for (int i = 0; i < count; i++)
            {
                try
                {
                    Portal portal = Refuse.Checked(list![i]);
                    MapEditor.CheckPortal(portal.From, portal.To, map.width, map.height);
                    portals[i] = ends.Add((portal.From, portal.To))
                        ? new tp_portal { from = portal.From, to = portal.To, cost = portal.Cost ?? 0 }
                        : throw Refuse.Field(null, $"the portal from {portal.From} to {portal.To} is listed twice");
                }
                catch (TilepathException refusal)
                {
                    refusal.Within("portals", i);
                    throw;
                }
            }
            return portals;
        }
    }
}
