using System;
using System.Collections.Generic;
using static Tilepath.Library;

namespace Tilepath
{
    public sealed unsafe partial class PathQuery
    {
        private Algorithm Chosen => Algorithm ?? Tilepath.Algorithm.Shortest;

        internal override void CheckRules()
        {
            Refuse.If(To != null && Goals != null, "goals", "beside to");
            Refuse.Missing(To == null && Goals == null, "to", "for path, unless goals is given");
            CheckAlgorithm();
            Refuse.If(Within == null && Shape != null, "shape", "without within");
            Refuse.If(Within == null && InSight != null, "in_sight", "without within");
            Refuse.If(Within == null && Flee != null, "flee", "without within");
            Refuse.If(Within != null && AllowBlockedGoal == true, "allow_blocked_goal", "beside within");
        }

        internal override void Answer(in QueryContext context, QueryResult into)
        {
            tp_path_options options = Options(context);
            tp_path_result found;
            Check(tp_path(context.Map, context.Scratch, &options, &found));

            var result = (PathResult)into;
            (result.Status, result.Steps) = (found.status, found.steps);
            result.Reason = found.status == QueryStatus.Unreachable ? found.reason : null;
            result.SetRoute(found, options.smooth);
            bool hasGoal = found.status == QueryStatus.Found && Goals != null && found.goal.Int >= 0;
            result.Goal = hasGoal ? found.goal.Int : null;
            result.Trace = options.trace ? CopyTrace(found) : null;
            result.Engine = Chosen == Tilepath.Algorithm.Shortest ? tp_engine() : null;
        }

        private static List<TraceStep> CopyTrace(in tp_path_result found)
        {
            var trace = new List<TraceStep>((int)found.trace_count);
            TraceNode* opened = found.opened;
            foreach (tp_trace_step step in new Span<tp_trace_step>(found.trace, (int)found.trace_count))
            {
                trace.Add(new TraceStep
                {
                    At = step.node.At,
                    G = step.node.G,
                    H = step.node.H,
                    Opened = Lists.Copy(opened, step.opened_count),
                });
                opened += step.opened_count;
            }
            return trace;
        }

        private void CheckAlgorithm()
        {
            const string NotShortest = "unless algorithm is shortest";
            bool isShortest = Chosen == Tilepath.Algorithm.Shortest;
            bool isAstar = Chosen == Tilepath.Algorithm.Astar;
            bool isBfs = Chosen == Tilepath.Algorithm.Bfs;
            Refuse.If(Tie != null && isShortest, "tie", "to the algorithm shortest");
            Refuse.If(Heuristic != null && !isAstar && Chosen != Tilepath.Algorithm.Greedy, "heuristic",
                "unless algorithm is astar or greedy");
            Refuse.If(WeightPercent != null && !isAstar, "weight_percent", "unless algorithm is astar");
            Refuse.If(Moves != null && !isBfs, "moves", "unless algorithm is bfs");
            Refuse.If(Within != null && !isShortest, "within", NotShortest);
            Refuse.If(Shape != null && !isShortest, "shape", NotShortest);
            Refuse.If(InSight != null && !isShortest, "in_sight", NotShortest);
            Refuse.If(Flee != null && !isShortest, "flee", NotShortest);
            Refuse.If(MaxCost != null && !isShortest, "max_cost", NotShortest);
            Refuse.If(Diagonal != null && isBfs, "diagonal", "to the algorithm bfs");
            if (Tie != null && isBfs != (Tie >= Tilepath.Tie.Discovered))
            {
                throw Refuse.Field("tie",
                    "tie must be discovered or listed for bfs, and index, larger_g or smaller_g otherwise");
            }
            for (int i = 0; i < Moves?.Count; i++)
            {
                if (Moves[i] == default)
                {
                    throw Refuse.Field($"moves[{i}]", "a move may not be (0, 0); leave it out of moves");
                }
            }
            Refuse.If(Avoid != null && isBfs, "avoid", "to the algorithm bfs, which ignores costs");
        }

        private tp_path_options Options(in QueryContext context)
        {
            tp_path_options options = tp_path_defaults();
            options.from = context.Point(From, Space, "from");
            options.to = context.Point(To ?? From, Space, "to");
            options.goals = context.Points(Goals, Space, "goals", out options.goal_count);
            context.SetMovement(ref options.movement, Space, Profile, Size, Blocked,
                Chosen == Tilepath.Algorithm.Bfs ? Array.Empty<AvoidArea>() : Avoid);
            options.movement.diagonal = Diagonal ?? default;
            options.movement.allow_blocked_start = AllowBlockedStart == true;
            options.movement.allow_blocked_goal = AllowBlockedGoal == true;
            options.algorithm = Chosen;
            options.heuristic = Heuristic ?? default;
            options.tie = Tie ?? default;
            options.weight_percent = WeightPercent ?? options.weight_percent;
            options.moves = Coordinates.Within(Constants.TP_LIMIT_MOVE_LENGTH).Copy(context.Workspace, Moves, "moves",
                out options.move_count);
            options.partial = Partial == true;
            options.smooth = Smooth == true;
            options.trace = Trace == true;
            options.max_path = MaxPath ?? options.max_path;
            options.max_steps = Budget;
            options.space = Space ?? default;
            options.orders = Within != null || MaxCost != null ? Orders(context.Workspace) : null;
            return options;
        }

        private tp_orders* Orders(Workspace workspace)
        {
            tp_orders* orders = workspace.Allocate<tp_orders>();
            *orders = tp_orders_defaults();
            orders->within = Within ?? 0;
            orders->shape = Shape ?? default;
            orders->in_sight = InSight != null;
            orders->sight_mode = InSight ?? default;
            orders->flee = Flee == true;
            orders->max_cost = MaxCost ?? orders->max_cost;
            return orders;
        }
    }
}
