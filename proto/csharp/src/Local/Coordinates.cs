using System;
using System.Collections.Generic;
using static Tilepath.Constants;

namespace Tilepath
{
    /// <summary>The range that a request's points must lie in, which depends on its space.</summary>
    internal readonly unsafe struct Coordinates
    {
        private readonly long minX, minY, maxX, maxY;

        private Coordinates(Point origin, long before, long after)
        {
            (minX, maxX) = (Math.Max(origin.X - before, -TP_LIMIT_WORLD_COORDINATE),
                Math.Min(origin.X + after, TP_LIMIT_WORLD_COORDINATE));
            (minY, maxY) = (Math.Max(origin.Y - before, -TP_LIMIT_WORLD_COORDINATE),
                Math.Min(origin.Y + after, TP_LIMIT_WORLD_COORDINATE));
        }

        public static Coordinates Within(int limit) => new(default, limit, limit);

        /// <summary>For shapes, which may reach anywhere in the world.</summary>
        public static Coordinates Of(CoordinateSpace? space) =>
            Within(space == CoordinateSpace.World ? TP_LIMIT_WORLD_COORDINATE : TP_LIMIT_TILE_COORDINATE);

        /// <summary>For points that stand for tiles, which must be in range too.</summary>
        public static Coordinates OfTiles(CoordinateSpace? space, in tp_map_facts map)
        {
            long reach = (long)TP_LIMIT_TILE_COORDINATE * map.tile_size;
            return space == CoordinateSpace.World ? new(map.origin, reach, reach + map.tile_size - 1) : Of(space);
        }

        public Point Check(Point point, string field) => Holds(point) ? point : throw Outside(point, field);

        public Point* Copy(Workspace workspace, IReadOnlyList<Point>? points, string field, out uint count)
        {
            count = (uint)(points?.Count ?? 0);
            Point* copy = count == 0 ? null : workspace.Allocate<Point>((int)count);
            for (int i = 0; i < count; i++)
            {
                Point point = points![i];
                copy[i] = Holds(point) ? point : throw Outside(point, $"{field}[{i}]");
            }
            return copy;
        }

        /// <summary>Checks that exactly one shape is given, and says which.</summary>
        public tp_edit_shape Shape(Point? center, int? radius, IntRect? rect, bool hasTiles)
        {
            if (center != null || (radius != null && rect == null && !hasTiles))
            {
                Refuse.If(rect != null, "rect", "beside center, as there is one shape");
                Refuse.If(hasTiles, "tiles", "beside center, as there is one shape");
                Refuse.Missing(center == null, "center", "for a circle");
                Refuse.Missing(radius == null, "radius", "for a circle");
                Check(center.GetValueOrDefault(), "center");
                Refuse.Outside(radius, 0, maxX, "radius");
                return tp_edit_shape.TP_SHAPE_CIRCLE;
            }
            Refuse.Missing(rect == null && !hasTiles, "center", "with radius, unless another shape is given");
            Refuse.If(radius != null, "radius", "without center");
            if (rect is not IntRect area)
            {
                return tp_edit_shape.TP_SHAPE_TILES;
            }
            Refuse.If(hasTiles, "tiles", "beside rect, as there is one shape");
            Check((area.X, area.Y), "rect");
            Refuse.Outside(area.Width, 0, maxX, "rect");
            Refuse.Outside(area.Height, 0, maxY, "rect");
            return tp_edit_shape.TP_SHAPE_RECT;
        }

        private bool Holds(Point point) => point.X >= minX && point.X <= maxX && point.Y >= minY && point.Y <= maxY;

        private TilepathException Outside(Point point, string field) =>
            Refuse.Field(field, $"{field} must lie from ({minX}, {minY}) to ({maxX}, {maxY}); got {point}");
    }
}
