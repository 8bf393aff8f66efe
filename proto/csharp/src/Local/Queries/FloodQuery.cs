using System;
using static Tilepath.Library;

namespace Tilepath
{
    public sealed unsafe partial class FloodQuery
    {
        internal override void CheckRules() =>
            Refuse.If(List == false && Encoding != null, "encoding", "when list is false");

        internal override void Answer(in QueryContext context, QueryResult into)
        {
            tp_flood_options options = tp_flood_defaults();
            options.from = context.Point(From, Space, "from");
            context.SetMovement(ref options.movement, Space, Profile, Size, Blocked, Array.Empty<AvoidArea>());
            options.list = List ?? true;
            options.max_steps = Budget;
            options.space = Space ?? default;
            options.listing = context.Listing(Only, Encoding, Space);
            tp_tiles_result found;
            Check(tp_flood(context.Map, context.Scratch, &options, &found));

            var result = (FloodResult)into;
            (result.Status, result.Steps, result.Count) = (found.status, found.steps, (int)found.count);
            (result.Tiles, result.Runs) = Lists.Listed(found, options.list, Encoding);
        }
    }
}
