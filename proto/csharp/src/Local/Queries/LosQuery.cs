using static Tilepath.Library;

namespace Tilepath
{
    public sealed unsafe partial class LosQuery
    {
        internal override void Answer(in QueryContext context, QueryResult into)
        {
            tp_los_options options = tp_los_defaults();
            options.from = context.Point(From, Space, "from");
            options.to = context.Point(To, Space, "to");
            context.SetSight(ref options.sight, Space, Mode, StoppedBy, Blocked);
            options.list = List == true;
            options.max_steps = Budget;
            options.space = Space ?? default;
            tp_los_result found;
            Check(tp_los(context.Map, context.Scratch, &options, &found));

            var result = (LosResult)into;
            (result.Status, result.Steps) = (found.status, found.steps);
            if (found.needed > 0)
            {
                result.Needed = found.needed;
                return;
            }
            result.Visible = (bool)found.visible;
            result.Hit = found.visible ? null : found.hit;
            result.Tiles = options.list ? Lists.Copy(found.tiles, found.count) : null;
        }
    }
}
