using System;
using static Tilepath.Library;

namespace Tilepath
{
    public sealed unsafe partial class OverlapQuery
    {
        internal override void CheckRules()
        {
            const int Limit = Constants.TP_LIMIT_WORLD_COORDINATE;
            Refuse.Outside(Math.Min(Math.Min(Box.MinX, Box.MinY), Math.Min(Box.MaxX, Box.MaxY)), -Limit, Limit, "box");
            Refuse.Outside(Math.Max(Math.Max(Box.MinX, Box.MinY), Math.Max(Box.MaxX, Box.MaxY)), -Limit, Limit, "box");
        }

        internal override void Answer(in QueryContext context, QueryResult into)
        {
            tp_overlap_options options = tp_overlap_defaults();
            options.box = Box;
            options.list = List ?? true;
            options.max_steps = Budget;
            tp_overlap_result found;
            Check(tp_overlap(context.Map, context.Scratch, &options, &found));

            var result = (OverlapResult)into;
            (result.Status, result.Steps) = (found.status, found.steps);
            if (found.needed > 0)
            {
                result.Needed = found.needed;
                return;
            }
            result.Count = (int)found.count;
            result.Tiles = options.list ? Lists.Copy(found.tiles, found.count) : null;
        }
    }
}
