using static Tilepath.Library;

namespace Tilepath
{
    public sealed unsafe partial class FovQuery
    {
        internal override void CheckRules()
        {
            const string Beside = "beside observers, which each have their own";
            Refuse.If(List == false && Encoding != null, "encoding", "when list is false");
            if (Observers == null)
            {
                Refuse.Missing(From == null, "from", "for an observer");
                Refuse.Missing(Radius == null, "radius", "for an observer");
                return;
            }
            Refuse.If(From != null, "from", Beside);
            Refuse.If(Radius != null, "radius", Beside);
            Refuse.If(Shape != null, "shape", Beside);
            Refuse.If(Facing != null, "facing", Beside);
        }

        internal override void Answer(in QueryContext context, QueryResult into)
        {
            tp_fov_options options = tp_fov_defaults();
            SetObservers(context, ref options);
            context.SetSight(ref options.sight, Space, Mode, StoppedBy, Blocked);
            options.walls = Walls == true;
            options.list = List ?? true;
            options.max_steps = Budget;
            options.space = Space ?? default;
            options.listing = context.Listing(Only, Encoding, Space);
            tp_tiles_result found;
            Check(tp_fov(context.Map, context.Scratch, &options, &found));

            var result = (FovResult)into;
            (result.Status, result.Steps) = (found.status, found.steps);
            if (found.needed > 0)
            {
                result.Needed = found.needed;
                return;
            }
            result.Count = (int)found.count;
            (result.Tiles, result.Runs) = Lists.Listed(found, options.list, Encoding);
        }

        private void SetObservers(in QueryContext context, ref tp_fov_options options)
        {
            if (Observers == null)
            {
                options.observer = Observe(context, From.GetValueOrDefault(), Radius ?? 0, Shape, Facing);
                return;
            }
            options.observer_count = (uint)Observers.Count;
            options.observers = context.Workspace.Allocate<tp_observer>((int)options.observer_count);
            options.observers_only = 1;
            for (int i = 0; i < options.observer_count; i++)
            {
                try
                {
                    Observer observer = Refuse.Checked(Observers[i]);
                    options.observers[i] = Observe(context, observer.From, observer.Radius, observer.Shape,
                        observer.Facing);
                }
                catch (TilepathException refusal)
                {
                    refusal.Within("observers", i);
                    throw;
                }
            }
        }

        private tp_observer Observe(in QueryContext context, Point from, int radius, RangeShape? shape, Facing? facing)
        {
            Refuse.Missing(shape == RangeShape.Cone && facing == null, "facing", "for a cone");
            Refuse.If(shape != RangeShape.Cone && facing != null, "facing", "unless shape is cone");
            return new tp_observer
            {
                from = context.Point(from, Space, "from"),
                radius = radius,
                shape = shape ?? default,
                facing = facing ?? default,
            };
        }
    }
}
