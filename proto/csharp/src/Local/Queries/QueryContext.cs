using System;
using System.Collections.Generic;
using static Tilepath.Library;

namespace Tilepath
{
    /// <summary>What a query runs on, and the native form of the fields that several kinds take.</summary>
    internal readonly unsafe struct QueryContext
    {
        private readonly Snapshot snapshot;
        private readonly BatchRequest? batch;

        public QueryContext(Snapshot snapshot, Workspace workspace, BatchRequest? batch = null) =>
            (this.snapshot, Workspace, this.batch) = (snapshot, workspace, batch);

        public Workspace Workspace { get; }

        public IntPtr Map => snapshot.Map;

        public IntPtr Scratch => Workspace.Scratch;

        public Point Point(Point point, CoordinateSpace? space, string field) =>
            Coordinates.OfTiles(space, snapshot.Facts).Check(point, field);

        public Point* Points(IReadOnlyList<Point>? points, CoordinateSpace? space, string field, out uint count) =>
            Coordinates.OfTiles(space, snapshot.Facts).Copy(Workspace, points, field, out count);

        public Point* Blocked(IReadOnlyList<Point>? blocked, CoordinateSpace? space, out uint count)
        {
            try
            {
                return Points(blocked ?? batch?.Blocked, space, "blocked", out count);
            }
            catch (TilepathException refusal)
            {
                refusal.IsInSharedList = blocked == null;
                throw;
            }
        }

        public tp_avoid* Avoid(IReadOnlyList<AvoidArea>? own, CoordinateSpace? space, out uint count)
        {
            IReadOnlyList<AvoidArea>? areas = own ?? batch?.Avoid;
            count = (uint)(areas?.Count ?? 0);
            tp_avoid* avoid = count == 0 ? null : Workspace.Allocate<tp_avoid>((int)count);
            for (int i = 0; i < count; i++)
            {
                try
                {
                    AvoidArea area = Refuse.Checked(areas![i]);
                    avoid[i].shape = Coordinates.Of(space).Shape(area.Center, area.Radius, area.Rect, false);
                    avoid[i].center = area.Center ?? default;
                    avoid[i].radius = area.Radius ?? 0;
                    avoid[i].rect = area.Rect ?? default;
                    avoid[i].add = area.Add;
                }
                catch (TilepathException refusal)
                {
                    refusal.Within("avoid", i);
                    refusal.IsInSharedList = own == null;
                    throw;
                }
            }
            return avoid;
        }

        /// <summary>The map's own copy of the name.</summary>
        public byte* Profile(string? name)
        {
            if (name == null)
            {
                return null;
            }
            tp_profile* profiles = tp_map_profiles(Map, out uint count);
            for (int i = 0; i < count; i++)
            {
                if (IsSame(profiles[i].name, name))
                {
                    return profiles[i].name;
                }
            }
            string names = count == 0 ? "none" : string.Join(", ", MapExporter.Profiles(Map)!.Keys);
            throw Refuse.Field("profile", $"the map has no profile \"{name}\"; it has {names}");
        }

        /// <summary>An empty <paramref name="avoid"/> keeps out the batch's.</summary>
        public void SetMovement(ref tp_movement movement, CoordinateSpace? space, string? profile, int? size,
            IReadOnlyList<Point>? blocked, IReadOnlyList<AvoidArea>? avoid)
        {
            tp_movement_extras* extras = Workspace.Allocate<tp_movement_extras>();
            movement.size = size ?? movement.size;
            movement.blocked = Blocked(blocked, space, out movement.blocked_count);
            movement.extras = extras;
            extras->avoid = Avoid(avoid, space, out extras->avoid_count);
            extras->profile = Profile(profile);
            extras->keep_size = profile != null && size != null;
        }

        public void SetSight(ref tp_sight sight, CoordinateSpace? space, SightMode? mode, StoppedBy? stoppedBy,
            IReadOnlyList<Point>? blocked)
        {
            sight.mode = mode ?? sight.mode;
            sight.stopped_by = stoppedBy ?? sight.stopped_by;
            sight.blocked = Blocked(blocked, space, out sight.blocked_count);
        }

        public tp_listing* Listing(IReadOnlyList<Point>? only, ListEncoding? encoding, CoordinateSpace? space)
        {
            tp_listing* listing = Workspace.Allocate<tp_listing>();
            listing->only = Points(only, space, "only", out listing->only_count);
            listing->has_only = only != null;
            listing->encoding = encoding ?? default;
            return listing;
        }

        private static bool IsSame(byte* ascii, string name)
        {
            int i = 0;
            while (i < name.Length && ascii[i] != 0 && ascii[i] == name[i])
            {
                i++;
            }
            return i == name.Length && ascii[i] == 0;
        }
    }
}
