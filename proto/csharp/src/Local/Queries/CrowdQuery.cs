using System;
using System.Collections.Generic;
using static Tilepath.Library;

namespace Tilepath
{
    public sealed unsafe partial class CrowdQuery
    {
        private const int TicksPerBudget = 16;

        internal override long BudgetCount =>
            (long)Units.Count * (((Ticks ?? 1) + TicksPerBudget - 1) / TicksPerBudget);

        internal override void Answer(in QueryContext context, QueryResult into)
        {
            tp_crowd_options options = tp_crowd_defaults();
            options.units = NativeUnits(context, out options.unit_count);
            options.ticks = Ticks ?? options.ticks;
            options.diagonal = Diagonal ?? default;
            options.space = Space ?? default;
            options.blocked = context.Blocked(Blocked, Space, out options.blocked_count);
            options.avoid = context.Avoid(Avoid, Space, out options.avoid_count);
            options.max_steps = Budget;
            tp_crowd_result found;
            tp_error error = tp_crowd(context.Map, context.Scratch, &options, &found);
            uint* places = stackalloc uint[2];
            if (error == tp_error.TP_ERROR_ARGUMENT && tp_crowd_find_overlap(context.Map, &options, places) != 0)
            {
                throw Refuse.Field($"units[{places[1]}].at",
                    $"units[{places[0]}] and units[{places[1]}] overlap; give each unit tiles of its own, for the whole of its size");
            }
            Check(error);

            var result = (CrowdResult)into;
            (result.Status, result.Steps, result.Engine) = (found.status, found.steps, tp_engine());
            result.Units = new List<CrowdUnitResult>((int)found.unit_count);
            foreach (tp_unit_result unit in new Span<tp_unit_result>(found.units, (int)found.unit_count))
            {
                result.Units.Add(new CrowdUnitResult
                {
                    Status = unit.status,
                    Path = Lists.Copy(unit.path, (uint)options.ticks + 1),
                    Memory = (long)unit.memory,
                });
            }
        }

        private tp_unit* NativeUnits(in QueryContext context, out uint count)
        {
            count = (uint)Units.Count;
            tp_unit* units = context.Workspace.Allocate<tp_unit>((int)count);
            for (int i = 0; i < count; i++)
            {
                try
                {
                    CrowdUnit unit = Refuse.Checked(Units[i]);
                    Refuse.If(unit.To == null && unit.Within != null, "within", "without to");
                    units[i].at = context.Point(unit.At, Space, "at");
                    units[i].to = unit.To is Point to ? context.Point(to, Space, "to") : default;
                    units[i].has_to = unit.To != null;
                    units[i].profile = context.Profile(unit.Profile);
                    units[i].size = unit.Size ?? 0;
                    units[i].hold = unit.Hold == true;
                    units[i].within = unit.Within ?? 0;
                    units[i].memory = (ulong)(unit.Memory ?? 0);
                }
                catch (TilepathException refusal)
                {
                    refusal.Within("units", i);
                    throw;
                }
            }
            return units;
        }
    }
}
