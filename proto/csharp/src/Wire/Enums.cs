// The API's choices. Where tilepath.h has the same enum, the numbers are its.
namespace Tilepath
{
    /// <summary>How a query ended. Exhausted is out of budget, which never means "no".</summary>
    public enum QueryStatus { Found, Unreachable, Exhausted, Complete, Valid, Invalid }

    /// <summary>Why a goal is unreachable, or a path invalid.</summary>
    public enum Reason
    {
        StartOutside = 1, StartBlocked, GoalOutside, GoalBlocked, NoRoute, Blocked, NotAdjacent, Diagonal, TooFar,
    }

    /// <summary>How a unit of a crowd stands at the end of its path.</summary>
    public enum UnitStatus { Arrived, Moving, Stuck, Unreachable, Exhausted, StartBlocked }

    /// <summary>In World, a point stands for the tile that holds it, and results give tiles' centres.</summary>
    public enum CoordinateSpace { Tiles, World }

    /// <summary>Which corners a diagonal move may cut.</summary>
    public enum Diagonal { Strict, Loose, Always, Never }

    public enum Algorithm { Shortest, Astar, Dijkstra, Greedy, Bfs }

    public enum Heuristic { Octile = 1, Manhattan, Euclidean, Zero }

    /// <summary>Which of equal positions is taken first. The last two are for Bfs.</summary>
    public enum Tie { Index = 1, LargerG, SmallerG, Discovered, Listed }

    /// <summary>How a line is drawn.</summary>
    public enum SightMode { Supercover, Fair, Bresenham }

    /// <summary>Which tiles stop sight.</summary>
    public enum StoppedBy { Opaque, Solid }

    /// <summary>Only a field of view takes a cone.</summary>
    public enum RangeShape { Circle, Square, Diamond, Cone }

    public enum Facing { Up = 1, Down, Left, Right }

    /// <summary>Whether a field costs the routes to its sources, or from them.</summary>
    public enum FieldDirection { To, From }

    public enum ListEncoding { Tiles, Runs }

    public enum EditOp { Carve, Fill, Paint, Connect, Disconnect }

    public enum MapFormat { Movingai, Text, Csv, Tiled, Ldtk }
}
