using System;
using System.Collections.Generic;
using static Tilepath.Library;

namespace Tilepath
{
    /// <summary>Makes a map's next version. It mirrors proto/codec/edit.c.</summary>
    internal static unsafe class MapEditor
    {
        private const int MaxListedTiles = 65536;
        private const long MaxArea = 67108864;

        /// <summary>
        /// Gives a snapshot that the caller owns, or null if nothing changed. A refusal of a lone edit
        /// does not name its place in the list.
        /// </summary>
        public static Snapshot? Apply(Snapshot before, EditsRequest request, bool isLone, out int changed)
        {
            request.CheckRanges();
            using Workspace workspace = Workspace.Borrow();
            tp_edit* edits = Convert(before, workspace, request.Edits, isLone, out uint count);
            if (request.IfVersion != null && request.IfVersion != before.Version)
            {
                throw Refuse.Conflict(ErrorCodes.VersionMismatch, before.Version, before.Hash,
                    $"if_version is {request.IfVersion}, but the map is at version {before.Version}");
            }
            before.CheckHash(request.IfHash);
            CheckWork(before.Map, edits, count);
            Check(tp_map_edit(before.Map, edits, count, out IntPtr edited, out uint changes));
            changed = (int)changes;
            if (changes == 0)
            {
                tp_map_release(edited);
                return null;
            }
            return new Snapshot(edited, before.Version + 1);
        }

        /// <summary>Both ends are in tiles.</summary>
        public static void CheckPortal(Point from, Point to, int width, int height)
        {
            CheckEnd(from, "from");
            CheckEnd(to, "to");
            if (Math.Abs(from.X - to.X) < 2 && Math.Abs(from.Y - to.Y) < 2)
            {
                throw Refuse.Field("to",
                    $"a portal's ends must be at least 2 tiles apart on some axis; got {from} and {to}");
            }

            void CheckEnd(Point end, string field)
            {
                if (end.X < 0 || end.Y < 0 || end.X >= width || end.Y >= height)
                {
                    throw Refuse.Field(field,
                        $"{field} must be a tile of the map, which is {width} by {height}; got {end}");
                }
            }
        }

        private static tp_edit* Convert(Snapshot map, Workspace workspace, IReadOnlyList<Edit> list, bool isLone,
            out uint count)
        {
            count = (uint)list.Count;
            tp_edit* edits = workspace.Allocate<tp_edit>((int)count);
            for (int i = 0; i < count; i++)
            {
                try
                {
                    if (list[i]?.Tiles?.Count > MaxListedTiles)
                    {
                        throw TooManyTiles("tiles");
                    }
                    Edit edit = Refuse.Checked(list[i]);
                    edits[i] = tp_edit_defaults();
                    (edits[i].op, edits[i].space, edits[i].cost) = (edit.Op, edit.Space ?? default, edit.Cost ?? 0);
                    if (edit.Op is EditOp.Connect or EditOp.Disconnect)
                    {
                        SetEnds(map, edit, ref edits[i]);
                    }
                    else
                    {
                        SetShape(workspace, edit, ref edits[i]);
                    }
                    SetPaint(edit, ref edits[i]);
                }
                catch (TilepathException refusal) when (!isLone)
                {
                    refusal.Within("edits", i);
                    throw;
                }
            }
            return edits;
        }

        private static void SetShape(Workspace workspace, Edit edit, ref tp_edit native)
        {
            Refuse.If(edit.From != null, "from", "unless op is connect or disconnect");
            Refuse.If(edit.To != null, "to", "unless op is connect or disconnect");
            Coordinates range = Coordinates.Of(edit.Space);
            native.shape = range.Shape(edit.Center, edit.Radius, edit.Rect, edit.Tiles != null);
            native.center = edit.Center ?? default;
            native.radius = edit.Radius ?? 0;
            native.rect = edit.Rect ?? default;
            native.tiles = range.Copy(workspace, edit.Tiles, "tiles", out native.tile_count);
        }

        private static void SetEnds(Snapshot map, Edit edit, ref tp_edit native)
        {
            Refuse.If(edit.Center != null, "center", "to a portal");
            Refuse.If(edit.Radius != null, "radius", "to a portal");
            Refuse.If(edit.Rect != null, "rect", "to a portal");
            Refuse.If(edit.Tiles != null, "tiles", "to a portal");
            Refuse.Missing(edit.From == null || edit.To == null, edit.From == null ? "from" : "to", "for a portal");
            native.from = Coordinates.Of(edit.Space).Check(edit.From.GetValueOrDefault(), "from");
            native.to = Coordinates.Of(edit.Space).Check(edit.To.GetValueOrDefault(), "to");
            tp_tile_result from, to;
            Check(tp_tile_at(map.Map, native.from, native.space, &from));
            Check(tp_tile_at(map.Map, native.to, native.space, &to));
            CheckPortal(from.tile, to.tile, map.Facts.width, map.Facts.height);
        }

        private static void SetPaint(Edit edit, ref tp_edit native)
        {
            if (edit.Op != EditOp.Paint)
            {
                Refuse.If(edit.Solid != null, "solid", "unless op is paint");
                Refuse.If(edit.Opaque != null, "opaque", "unless op is paint");
                Refuse.If(edit.Cost != null && edit.Op != EditOp.Connect, "cost", "unless op is paint or connect");
                Refuse.If(edit.Kind != null, "kind", "unless op is paint");
                return;
            }
            Refuse.Outside(edit.Cost, 1, Constants.TP_LIMIT_COST, "cost");
            Refuse.Missing((edit.Solid ?? edit.Opaque) == null && (edit.Cost ?? edit.Kind) == null, "solid",
                "for paint, unless opaque, cost or kind is given");
            (native.solid, native.opaque) = (Paint(edit.Solid), Paint(edit.Opaque));
            native.kind = edit.Kind is int kind ? Constants.TP_PAINT_KIND(kind) : 0;
        }

        private static tp_paint Paint(bool? value) =>
            value == null ? tp_paint.TP_PAINT_KEEP : value.Value ? tp_paint.TP_PAINT_SET : tp_paint.TP_PAINT_CLEAR;

        private static void CheckWork(IntPtr map, tp_edit* edits, uint count)
        {
            long listed = 0, area = 0;
            for (int i = 0; i < count; i++)
            {
                listed += edits[i].tile_count;
                area += tp_edit_area(map, edits + i);
            }
            if (listed > MaxListedTiles)
            {
                throw TooManyTiles("edits");
            }
            if (area > MaxArea)
            {
                throw Refuse.Limit("edits", MaxArea,
                    $"the edits' bounding boxes cover {area} tiles, over the limit of {MaxArea}; split them into several calls");
            }
        }

        private static TilepathException TooManyTiles(string field) =>
            Refuse.Limit(field, MaxListedTiles,
                $"over {MaxListedTiles} tiles are listed; split them into several calls");
    }
}
