using static Tilepath.Library;

namespace Tilepath
{
    public sealed unsafe partial class TileQuery
    {
        internal override void Answer(in QueryContext context, QueryResult into)
        {
            tp_tile_result found;
            Check(tp_tile_at(context.Map, Coordinates.Of(Space).Check(At, "at"), Space ?? default, &found));

            var result = (TileResult)into;
            (result.Status, result.Steps, result.Tile) = (QueryStatus.Complete, 1, found.tile);
            (result.Solid, result.Opaque) = (found.solid, found.opaque);
            (result.Cost, result.Kind) = (found.cost, found.kind.Int);
            (result.Center, result.Bounds) = (new WorldPoint(found.center_x, found.center_y), found.bounds);
        }
    }
}
