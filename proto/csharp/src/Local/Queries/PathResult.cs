using System.Collections.Generic;

namespace Tilepath
{
    public sealed unsafe partial class PathResult
    {
        // A result that is used again keeps its lists, even through an answer that has none.
        private List<Point>? keptPath;
        private List<Point>? keptWaypoints;
        private List<int>? keptHops;

        internal void SetRoute(in tp_path_result found, bool isSmooth)
        {
            bool hasRoute = found.path_count > 0;
            Path = hasRoute ? keptPath = Lists.Copy(found.path, found.path_count, keptPath) : null;
            Length = hasRoute ? (int)found.length : null;
            Cost = hasRoute ? found.cost : null;
            End = hasRoute ? found.end : null;
            Truncated = hasRoute ? (bool)found.truncated : null;
            Waypoints = hasRoute && isSmooth
                ? keptWaypoints = Lists.Copy(found.waypoints, found.waypoint_count, keptWaypoints)
                : null;
            uint hopCount = (uint)found.hop_count.Int;
            Hops = hopCount > 0 ? keptHops = Lists.Copy((int*)found.hops.Pointer, hopCount, keptHops) : null;
        }
    }
}
