using static Tilepath.Library;

namespace Tilepath
{
    public sealed unsafe partial class VerifyQuery
    {
        internal override void Answer(in QueryContext context, QueryResult into)
        {
            tp_verify_options options = tp_verify_defaults();
            options.path = context.Points(Path, Space, "path", out options.path_count);
            context.SetMovement(ref options.movement, Space, Profile, Size, Blocked, Avoid);
            options.movement.diagonal = Diagonal ?? default;
            options.movement.allow_blocked_start = AllowBlockedStart == true;
            options.movement.allow_blocked_goal = AllowBlockedGoal == true;
            options.max_steps = Budget;
            options.space = Space ?? default;
            tp_verify_result found;
            Check(tp_verify(context.Map, context.Scratch, &options, &found));

            var result = (VerifyResult)into;
            (result.Status, result.Steps) = (found.status, found.steps);
            result.Needed = found.needed > 0 ? found.needed : null;
            result.Cost = found.status == QueryStatus.Valid ? found.cost : null;
            result.Index = found.status == QueryStatus.Invalid ? (int)found.index : null;
            result.Reason = found.status == QueryStatus.Invalid ? found.reason : null;
        }
    }
}
