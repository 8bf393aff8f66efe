using System;
using System.Collections.Generic;
using static Tilepath.Library;

namespace Tilepath
{
    public sealed unsafe partial class FieldQuery
    {
        internal override void CheckRules()
        {
            if (SourceCosts != null && SourceCosts.Count != Sources.Count)
            {
                throw Refuse.Field("source_costs",
                    $"source_costs must have one entry for each of the {Sources.Count} sources; got {SourceCosts.Count}");
            }
        }

        internal override void Answer(in QueryContext context, QueryResult into)
        {
            tp_field_options options = tp_field_defaults();
            options.sources = context.Points(Sources, Space, "sources", out options.source_count);
            options.direction = Direction ?? default;
            options.max_cost = MaxCost ?? options.max_cost;
            context.SetMovement(ref options.movement, Space, Profile, Size, Blocked, Avoid);
            options.movement.diagonal = Diagonal ?? default;
            options.movement.allow_blocked_start = AllowBlockedStart == true;
            options.max_steps = Budget;
            options.space = Space ?? default;
            options.listing = context.Listing(Only, Encoding, Space);
            if (SourceCosts != null)
            {
                int* costs = context.Workspace.Allocate<int>((int)options.source_count);
                for (int i = 0; i < options.source_count; i++)
                {
                    costs[i] = SourceCosts[i];
                }
                options.source_costs = costs;
            }
            tp_field_result found;
            Check(tp_field(context.Map, context.Scratch, &options, &found));

            var result = (FieldResult)into;
            (result.Status, result.Steps, result.Count) = (found.status, found.steps, (int)found.count);
            if (Encoding == ListEncoding.Runs)
            {
                CopyRuns(Lists.Runs(found.runs), result);
            }
            else
            {
                result.Tiles = Lists.Copy(found.tiles, found.count);
            }
        }

        private static void CopyRuns(tp_runs runs, FieldResult result)
        {
            result.Runs = new List<FieldRun>((int)runs.run_count);
            byte* links = runs.links;
            foreach (Run run in new Span<Run>(runs.runs, (int)runs.run_count))
            {
                result.Runs.Add(new FieldRun(run.At, System.Text.Encoding.ASCII.GetString(links, run.Length)));
                links += run.Length;
            }
            result.Exits = runs.exit_count > 0 ? Lists.Copy(runs.exits, runs.exit_count) : null;
        }
    }
}
